"""The best match of each of many texts among all of a workspace's post-edits.

The engine's own search for near matches reads only the newest uses of each word, which is quick and
nearly always enough. A price must not rest on that, so this index misses nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple, Self
from unicodedata import normalize

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from redraft.engine.online import OnlineSystem
from redraft.language.tags import matches
from redraft.memory.lesson import parse_derived
from redraft.native._native import Vocabulary
from redraft.store.records import PostEdit
from redraft.store.store import Store
from redraft.text.preparing.source import Source

LEAST = 75  # Per cent. A weaker match saves a translator nothing.


class Entry(NamedTuple):
    postedit: PostEdit
    words: Sequence[int]  # Of its source.


def percent(similarity: float, *, is_exact: bool) -> int:
    """Only the very same text is 100, and 94.9 is not yet 95."""
    return 100 if is_exact else min(int(100 * similarity + 1e-6), 99)


class FuzzyIndex:
    """Similarity is as in the editor: one less the share of tokens that have to be edited."""

    def __init__(self, entries: Iterable[Entry], encode: Callable[[str], Sequence[int]]) -> None:
        """`encode` turns a text into words like those of the entries."""
        self._entries, self._encode = list(entries), encode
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
        return len(self._entries)

    @classmethod
    def of_system(cls, system: OnlineSystem, admits: Callable[[PostEdit], bool] = bool) -> Self:
        """Of what a running engine holds."""

        def encode(text: str) -> list[int]:
            forms = Source(text, system.model.source_lang).forms
            with system.workspace.reading() as workspace:
                return Vocabulary(workspace.vocabulary).encode(forms)

        with system.workspace.reading() as workspace:
            lessons = list(workspace.by_id.values())
        return cls((Entry(it.postedit, it.source) for it in lessons if admits(it.postedit)), encode)

    @classmethod
    def of_store(cls, store: Store, workspace: str, languages: tuple[str, str]) -> Self:
        """Quicker than starting an engine, which would also align what another model learned."""
        vocabulary = Vocabulary()

        def encode(text: str) -> list[int]:
            return vocabulary.encode(Source(text, languages[0]).forms)

        def entry(postedit: PostEdit, by_model: dict[str, str]) -> Entry:
            known = parse_derived(next(iter(by_model.values()), None))
            return Entry(
                postedit, vocabulary.encode(known.source) if known else encode(postedit.source)
            )

        entries = (
            entry(postedit, by_model)
            for postedit, by_model in store.iter_postedits(workspace)
            if all(map(matches, (postedit.source_lang, postedit.target_lang), languages))
        )
        return cls(entries, encode)

    def best(self, text: str, but: str = "") -> int:
        """In per cent, or 0 if none reaches `LEAST`. `but` is a post-edit to leave out."""
        if any(id != but for id in self._exact.get(exact_key(text), ())):
            return 100
        if not self._entries or not (words := self._encode(text)):
            return 0
        entries = map(self._entries.__getitem__, self._candidates(words))
        found = process.extractOne(
            words,
            [entry.words for entry in entries if entry.postedit.id != but],
            scorer=Levenshtein.normalized_similarity,
            score_cutoff=LEAST / 100 - 1e-6,
        )
        return percent(found[1], is_exact=False) if found else 0

    def _candidates(self, words: Sequence[int]) -> list[int]:
        """A match lacks at most a quarter of the words, so of any few more it must have some.

        The rarest are taken. Asking for two of them, in place of one, rules out far more entries.
        """
        size = len(words)
        spare = size * (100 - LEAST) // 100
        query = np.array(words, np.int32)
        starts, ends = (np.searchsorted(self._words, query, side) for side in ("left", "right"))
        rarest = np.argsort(ends - starts)[: spare + 2]
        owners = np.concatenate([self._owners[starts[n] : ends[n]] for n in rarest])
        lengths = self._lengths[owners]
        owners = owners[(100 * lengths >= LEAST * size) & (LEAST * lengths <= 100 * size)]
        entries, shared = np.unique(owners, return_counts=True)
        return [*entries[shared >= len(rarest) - spare].tolist()]


def exact_key(text: str) -> str:
    return normalize("NFC", text.strip())
