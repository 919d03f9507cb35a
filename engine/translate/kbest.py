"""The best derivations of one sentence, and how each reads."""

from dataclasses import dataclass

from redraft.engine.model.parameters import Conditions
from redraft.engine.translate.draft import Draft
from redraft.grammar.aligned_pair import AlignedPair
from redraft.native._native import Derivation, Vocabulary
from redraft.text.preparing.source import Source
from redraft.text.rendering.render import Rendered, render


@dataclass(frozen=True, slots=True)
class KBest:
    """It outlives changes to the workspace, of which it holds only copies and the vocabulary."""

    source: Source
    derivations: list[Derivation]
    conditions: Conditions
    vocabulary: Vocabulary
    target_lang: str
    separators: dict[str, str]
    draft: Draft | None
    prefix: AlignedPair | None  # What the derivations continue.

    def forms(self, rank: int) -> list[str]:
        return self.vocabulary.decode(self.derivations[rank].words)

    def render(self, rank: int) -> Rendered:
        words, links = self.derivations[rank].words, self.derivations[rank].links
        if self.prefix:
            words = [*self.prefix.target, *words]
            links = [*self.prefix.links, *((i, len(self.prefix.target) + j) for i, j in links)]
        if self.draft and self.draft.verbatim and words == self.draft.pair.target:
            return self.draft.verbatim
        forms = self.vocabulary.decode(words)
        return render(self.source, forms, links, self.target_lang, self.separators)
