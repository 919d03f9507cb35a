"""The best match of each of many texts among all the post-edits and the corpus that it may use.

The engine's own search for near matches reads only the newest uses of each word, which is quick and
nearly always enough. A price must not rest on that, so this index misses nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from redraft.engine.model.corpus import Corpus, corpus_of
from redraft.engine.model.folder import Model
from redraft.engine.online import OnlineSystem
from redraft.engine.settings import Settings
from redraft.language.tags import matches
from redraft.memory.lesson import parse_derived
from redraft.memory.matches import exact_key
from redraft.native._native import Vocabulary
from redraft.store.records import PostEdit
from redraft.store.shares import Shares
from redraft.store.store import Store
from redraft.text.preparing.source import Source, reusing_sources

LEAST = 75  # Per cent. A weaker match saves a translator nothing.
_SIDES: tuple[Literal["left", "right"], ...] = ("left", "right")
_Numbers = NDArray[Any]


class Entry(NamedTuple):
    postedit: PostEdit
    words: Sequence[int]  # Of its source.


def percent(similarity: float, *, is_exact: bool) -> int:
    """Only the very same text is 100, and 94.9 is not yet 95."""
    return 100 if is_exact else min(int(100 * similarity + 1e-6), 99)


class FuzzyIndex:
    """Similarity is as in the editor: one less the share of tokens that have to be edited."""

    def __init__(
        self, entries: Iterable[Entry], encode: Callable[[str], Sequence[int]], corpus: Corpus
    ) -> None:
        """`encode` turns a text into words like those of the entries."""
        self._entries, self._encode, self._corpus = list(entries), encode, corpus
        self._exact: defaultdict[str, list[str]] = defaultdict(list)
        for postedit, _ in self._entries:
            self._exact[exact_key(postedit.source)].append(postedit.id)
        self._lengths = np.array([len(entry.words) for entry in self._entries], np.int32)
        words = np.fromiter(chain.from_iterable(entry.words for entry in self._entries), np.int32)
        order = np.argsort(words)
        self._words = words[order]
        self._owners = np.repeat(np.arange(len(self._entries), dtype=np.int32), self._lengths)[
            order
        ]

    def __len__(self) -> int:
        return len(self._entries) + len(self._corpus)

    @classmethod
    def of_system(cls, system: OnlineSystem, admits: Callable[[PostEdit], bool] = bool) -> Self:
        """Of what a running engine holds."""

        def encode(text: str) -> list[int]:
            forms = Source.of(text, system.model.source_lang).forms
            with system.workspace.reading() as workspace:
                return Vocabulary(workspace.vocabulary).encode(forms)

        with system.workspace.reading() as workspace:
            lessons = [it for each in (workspace, *workspace.shared) for it in each.own.values()]
        entries = (Entry(it.postedit, it.source) for it in lessons if admits(it.postedit))
        return cls(entries, encode, system.corpus)

    @classmethod
    def of_store(cls, store: Store, workspace: str, model: Model) -> Self:
        """Quicker than starting an engine, which would also align what another model learned."""
        vocabulary, languages = Vocabulary(), model.languages

        def encode(text: str) -> list[int]:
            return vocabulary.encode(Source.of(text, languages[0]).forms)

        def entry(postedit: PostEdit, by_model: dict[str, str]) -> Entry:
            known = parse_derived(next(iter(by_model.values()), None))
            return Entry(
                postedit, vocabulary.encode(known.source) if known else encode(postedit.source)
            )

        entries = (
            entry(postedit, by_model)
            for name in Shares(store.database).layers(workspace)
            for postedit, by_model in store.iter_postedits(name)
            if all(map(matches, (postedit.source_lang, postedit.target_lang), languages))
        )
        return cls(entries, encode, corpus_of(model, Settings()))

    @reusing_sources()
    def best(self, text: str, but: str = "") -> int:
        """In per cent, or 0 if none reaches `LEAST`. `but` is a post-edit to leave out."""
        corpus = self._corpus
        if any(id != but for id in self._exact.get(exact_key(text), ())) or corpus.exact(text):
            return 100
        best = 0
        if self._entries and (words := self._encode(text)):
            ends = (
                np.searchsorted(self._words, np.array(words, np.int32), side) for side in _SIDES
            )
            uses = [self._owners[start:end] for start, end in zip(*ends, strict=True)]
            entries = map(self._entries.__getitem__, _candidates(uses, np.asarray, self._lengths))
            best = _best(words, [it.words for it in entries if it.postedit.id != but])
        if corpus and (words := corpus.encode(text)):
            pairs = _candidates([*map(corpus.holders, words)], corpus.pairs_at, corpus.lengths)
            best = max(best, _best(words, [*map(corpus.source, pairs)]))
        return best


def _candidates(
    uses: Sequence[_Numbers], owners_of: Callable[[_Numbers], _Numbers], lengths: _Numbers
) -> list[int]:
    """A match lacks at most a quarter of the words, so of any few more it must have some.

    The rarest are taken. Asking for two of them, in place of one, rules out far more entries.
    `uses` has each word's occurrences, and `owners_of` says in which entries they are.
    """
    size = len(uses)
    spare = size * (100 - LEAST) // 100
    rarest = sorted(uses, key=len)[: spare + 2]
    owners = owners_of(np.sort(np.concatenate(rarest)))  # In order, they are far quicker to find.
    sizes = lengths[owners]
    owners = owners[(100 * sizes >= LEAST * size) & (LEAST * sizes <= 100 * size)]
    entries, shared = np.unique(owners, return_counts=True)
    return [*entries[shared >= len(rarest) - spare].tolist()]


def _best(words: Sequence[int], sources: Sequence[Sequence[int]]) -> int:
    similarity, least = Levenshtein.normalized_similarity, LEAST / 100 - 1e-6
    found = process.extractOne(words, sources, scorer=similarity, score_cutoff=least)
    return percent(found[1], is_exact=False) if found else 0
