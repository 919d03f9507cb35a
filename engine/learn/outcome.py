"""Sets what a translator did to a translation beside what was expected of them."""

from collections.abc import Sequence

from msgspec import structs
from rapidfuzz.distance import Levenshtein

from redraft.engine.quality.estimator import Estimate
from redraft.memory.lesson import KEY_BYTES, Outcome
from redraft.text.preparing.source import Source


def outcome_of(estimate: Estimate, shown: str, target: str, lang: str) -> Outcome | None:
    """None if no words of `shown` were estimated."""
    edited, rate = compare(shown, target, lang)
    if not edited or len(estimate.keys) != KEY_BYTES * len(edited):
        return None
    sources = bytes(edited[j] for j in estimate.partners)
    expected = estimate.rate, bool(estimate.lapses), estimate.layout, estimate.features
    return Outcome(*expected, rate, estimate.keys, edited, sources, estimate.is_corrected)


def revised(outcome: Outcome, shown: str, target: str, lang: str) -> Outcome:
    """For a post-edit that is saved again. What was expected of it stays."""
    edited, rate = compare(shown, target, lang)
    if len(edited) != len(outcome.edited):
        return outcome
    return structs.replace(outcome, rate=rate, edited=edited)


def compare(shown: str, target: str, lang: str) -> tuple[bytes, float]:
    """For each token that was shown, whether it was edited; and the edits per token of the target.

    An insertion counts against the token after it.
    """
    old, new = _tokens(shown, lang), _tokens(target, lang)
    edits = Levenshtein.editops(old, new)
    places = {min(edit.src_pos, len(old) - 1) for edit in edits}
    return bytes(j in places for j in range(len(old))), min(len(edits) / max(len(new), 1), 1)


def _tokens(text: str, lang: str) -> Sequence[str]:
    return [token.surface for token in Source.of(text, lang).tokens]
