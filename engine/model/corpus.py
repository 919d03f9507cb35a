"""The pairs that a model was trained on, as a translation memory below all post-edits."""

from array import array
from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from redraft.engine.model.folder import Model
from redraft.engine.settings import Settings
from redraft.memory.lesson import Lesson
from redraft.memory.matches import exact_key
from redraft.store.records import Context, PostEdit
from redraft.text.lazy import cached_property
from redraft.text.preparing.source import Source

CORPUS = "corpus"  # Starts the id of a pair, and is its document.
_CANDIDATES = 16  # For a near match, by shared n-grams, before edit distance decides.
_LEAST = 0.75  # Of a fuzzy match.


class CorpusLesson(Lesson, frozen=True, eq=False):
    depth: ClassVar[int] = 2


class Corpus:
    """It reads the model's mapped arrays, and has no index of its own."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._tokens = np.asarray(model.arrays["tokens"])
        self._words = self._tokens.view(np.int32)[::2]
        self._starts = np.asarray(model.arrays["pair_starts"])
        self._latest: tuple[list[int], list[Lesson]] = [], []  # A sentence is searched repeatedly.

    def __len__(self) -> int:
        return len(self._starts)

    def exact(self, text: str) -> Lesson | None:
        """Of several translations the commonest, and of those the last."""
        if not len(self) or not all(words := self.encode(text)) or not words:
            return None
        positions = self._model.positions(words)
        positions = positions[self._words[positions + len(words)] == 0]  # The source ends there.
        pairs = self.pairs_at(positions)
        texts = {
            n: self._model.pair_texts(n) for n in pairs[self._starts[pairs] == positions].tolist()
        }
        same = {
            n: target
            for n, (source, target) in texts.items()
            if exact_key(source) == exact_key(text)
        }
        times = Counter(same.values())
        return self._lesson(max(same, key=lambda n: (times[same[n]], n))) if same else None

    def named(self, id: str) -> Lesson | None:
        head, _, number = id.partition(":")
        is_ours = head == CORPUS and number.isdecimal() and 0 < int(number) <= len(self)
        return self._lesson(int(number) - 1) if is_ours else None

    def near(self, words: Sequence[int]) -> Sequence[Lesson]:
        asked, found = self._latest
        if len(self) and asked != list(words):
            self._latest = list(words), (found := self._find_near(words))
        return found

    def encode(self, text: str) -> list[int]:
        """A word that the corpus lacks is 0."""
        return list(
            map(self._model.vocabulary.find, Source.of(text, self._model.source_lang).forms)
        )

    def holders(self, word: int) -> NDArray[np.uint32]:
        """Where a word stands. `pairs_at` says in which pairs."""
        return self._model.positions([word]) if word else np.zeros(0, np.uint32)

    def pairs_at(self, positions: NDArray[np.uint32]) -> NDArray[np.intp]:
        return np.searchsorted(self._starts, positions, side="right") - 1

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        """Of each pair's source."""
        ends: NDArray[np.int64] = np.flatnonzero(self._words == 0)[
            2::2
        ]  # An empty pair comes first.
        return ends - self._starts.astype(np.int64)

    def source(self, n: int) -> list[int]:
        start = self._starts.item(n)
        return [*self._words[start : start + self.lengths.item(n)].tolist()]

    def _find_near(self, words: Sequence[int]) -> list[Lesson]:
        similar = self._model.similar_pairs(words, _CANDIDATES)
        likeness = Levenshtein.normalized_similarity
        return [
            self._lesson(n)
            for n in similar
            if likeness(self._model.pair_words(n)[0], words) >= _LEAST
        ]

    def _lesson(self, n: int) -> Lesson:
        model, (source, target) = self._model, self._model.pair_words(n)
        context = Context(document=CORPUS)
        postedit = PostEdit(
            f"{CORPUS}:{n + 1}", *model.languages, *model.pair_texts(n), context, origin=""
        )
        # A token keeps only the first and the last word that it is linked to: see aligned_token.hh.
        tokens = self._tokens[self._starts[n] :][: len(source) + 1 + len(target)]
        reach = tokens.view(np.int16).reshape(-1, 4)[:, 2:].tolist()
        ends = {
            (at, at + it)
            for at, (first, last) in enumerate(reach)
            if first <= last
            for it in (first, last)
        }
        links = sorted({(min(pair), max(pair) - len(source) - 1) for pair in ends})
        flat = array("h", [position for link in links for position in link])
        words = array("i", source), array("i", target)
        return CorpusLesson(-n - 1, postedit, *words, flat, 0, (), (), None, None)


def corpus_of(model: Model, settings: Settings) -> Corpus:
    return Corpus(model if settings.corpus_matches else Model.empty(*model.languages))
