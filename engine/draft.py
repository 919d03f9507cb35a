"""A translation from elsewhere, as one more source of rules and n-grams for its sentence."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from redraft.engine.model import Model
from redraft.engine.pairs import align
from redraft.memory.workspace import Workspace
from redraft.native._native import CacheModel, LookupTable, Vocabulary
from redraft.text.pair import make_pair
from redraft.text.render import Rendered
from redraft.text.source import Source

if TYPE_CHECKING:
    from redraft.engine.sentence import Sentence


class Drafter(Protocol):
    def draft(self, text: str, workspace: str) -> str:
        """A translation of one sentence. If this raises, the grammar answers alone."""


class Draft:
    def __init__(
        self, text: str, source: Source, model: Model, workspace: Workspace, vocabulary: Vocabulary
    ) -> None:
        forms = make_pair(source, text, model.target_lang, model.truecaser)
        self.forms = forms.target
        self.pair = pair = align(forms, workspace.lexicon, vocabulary)
        self.table = LookupTable()
        self.table.add(0, pair.source, pair.target, pair.links, (0, 0, 0))
        self.language_model = CacheModel()
        self.language_model.add(pair.target)
        self.verbatim: Rendered | None = None

    def is_unchanged(self, words: Sequence[int]) -> bool:
        return words == self.pair.target

    def add_rules(self, sentence: "Sentence") -> None:
        pass
