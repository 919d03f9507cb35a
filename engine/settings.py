"""How an engine searches and learns. docs/speed.md has the measurements behind the defaults."""

from typing import Self

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

# A neural model writes as well with this much of the grammar to guide it, which is far quicker.
_FOR_GUIDANCE = {"pop_limit": 4, "sample_size": 50, "rule_limit": 8, "inner_gaps": False}


class Settings(BaseSettings):
    """Each field can also be set as REDRAFT_<NAME>. For the three limits, zero means none."""

    model_config = SettingsConfigDict(env_prefix="REDRAFT_", frozen=True)

    # The most hypotheses per span.
    pop_limit: int = Field(default=50, ge=1, le=100_000)
    # Hypotheses this far behind the best of their span are dropped, in log10 units of the static
    # language models.
    beam: float = Field(default=8, gt=0)
    # The most occurrences of a pattern that are sampled from the bitext.
    sample_size: int = Field(default=300, ge=0, le=10**9)
    # The most occurrences of a pattern that are read from the post-edits, newest first, per scope.
    lookup_limit: int = Field(default=30, ge=0, le=10**9)
    # The most rules per source side that are kept from the bitext. Zero turns all pruning off.
    rule_limit: int = Field(default=20, ge=0, le=10**9)
    # Whether a rule may have a nonterminal between two words, as `turn X off` has.
    inner_gaps: bool = True

    # The parts of learning. With all of them off, only the online grammar learns.
    adaptive_lm: bool = True  # Language models over the post-edits.
    corrections: bool = True  # Changes to a draft, from the record of each source phrase.
    scopes: bool = True  # Copies of the rule features per document, translator and domain.
    size_bins: bool = True  # Weights that depend on how much a scope holds.
    matches: bool = True  # Exact and near matches.
    corpus_matches: bool = True  # The pairs that the model was trained on are matches too.
    reverse: bool = True  # Post-edits and terms of the opposite direction, below the direct ones.
    online_weights: bool = True  # A weight update after each post-edit.
    guidance: bool = True  # Post-edits steer the search of the neural model, if there is one.

    def for_guidance(self) -> Self:
        """For a grammar that only guides a neural model. A limit that was set still holds."""
        unset = _FOR_GUIDANCE.keys() - self.model_fields_set
        return self.model_copy(update={name: _FOR_GUIDANCE[name] for name in unset})
