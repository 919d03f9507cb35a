"""The static model: a read-only folder of memory-mapped arrays. See docs/training.md."""

import json
import weakref
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redraft.alignment.lexicon import LinkCounter, LinkCounts
from redraft.decoder.lm.word_classes import RARE
from redraft.engine.model.manifest import Manifest, check_languages
from redraft.engine.model.serving_copy import serving_copy
from redraft.engine.model.weights import DEFAULT_WEIGHTS, read_weights
from redraft.grammar.bitext import BitextArrays, BitextBuilder
from redraft.language.segmenters import segmentation
from redraft.native._native import Bitext, StaticModel, Vocabulary
from redraft.text.preparing.source import Source
from redraft.text.words.case import Truecaser
from redraft.text.words.forms import CLASS_FORMS, LAST_CLASS

VOCABULARY, TRUECASER, LANGUAGE_MODEL = "vocabulary.json", "truecaser.json", "lm.klm"
CLASS_MODEL = "classes.klm"
WEIGHTS = "weights.json"  # Optional, and the one file that may change: tuning writes it.
_ARRAYS = (*BitextArrays._fields, *LinkCounts._fields, "texts", "text_starts", "classes")
_MAPPED = (LANGUAGE_MODEL, CLASS_MODEL, *(f"{name}.npy" for name in _ARRAYS))
FILES = (VOCABULARY, TRUECASER, *_MAPPED)


@contextmanager
def copying_ahead(folder: Path, id: str) -> Iterator[None]:
    """Has a thread make the copy that `Model.load` wants, and keeps it until the block ends.

    Copying needs no Python, so the block can do other work meanwhile. `load` reports any fault.
    """
    with ThreadPoolExecutor(1) as thread:
        copying = thread.submit(serving_copy, folder, _MAPPED, id)
        try:
            yield
        finally:
            if not copying.exception():
                _, release = copying.result()
                release()


def new_vocabulary(forms: Iterable[str] = ()) -> Vocabulary:
    vocabulary = Vocabulary()
    vocabulary.encode([*CLASS_FORMS, *forms])
    return vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    manifest: Manifest
    vocabulary: Vocabulary
    truecaser: Truecaser
    language_model: StaticModel
    arrays: dict[str, NDArray[Any]]
    weights: dict[str, float]

    @classmethod
    def load(cls, path: str | PathLike[str], *, copy: bool = False) -> "Model":
        """Opens the folder at `path`, which `train` wrote, after checking that it is whole.

        With `copy`, the model goes on working even if the folder's files are overwritten.
        """
        folder = Path(path)
        manifest = Manifest.load(folder, FILES)
        vocabulary = new_vocabulary(json.loads((folder / VOCABULARY).read_bytes()))
        mapped = folder
        if copy:
            mapped, release = serving_copy(folder, _MAPPED, manifest.id)
            weakref.finalize(manifest, release)
        arrays = {name: np.load(mapped / f"{name}.npy", mmap_mode="r") for name in _ARRAYS}
        language_model = StaticModel(str(mapped / LANGUAGE_MODEL), len(vocabulary))
        language_model.load_classes(str(mapped / CLASS_MODEL), arrays["classes"].tolist(), RARE)
        tuned = folder / WEIGHTS
        return cls(
            manifest,
            vocabulary,
            Truecaser.load(folder / TRUECASER),
            language_model,
            arrays,
            read_weights(DEFAULT_WEIGHTS) | (read_weights(tuned) if tuned.exists() else {}),
        )

    @classmethod
    def empty(cls, source_lang: str, target_lang: str) -> "Model":
        """No bitext and no language model: the engine learns from post-edits alone."""
        check_languages(source_lang, target_lang)
        cut = segmentation((source_lang, target_lang))
        return cls(
            Manifest(source_lang=source_lang, target_lang=target_lang, segmentation=cut),
            new_vocabulary(),
            Truecaser(),
            StaticModel(),
            BitextBuilder().build()._asdict() | LinkCounter().build()._asdict(),
            read_weights(DEFAULT_WEIGHTS),
        )

    @property
    def source_lang(self) -> str:
        return self.manifest.source_lang

    @property
    def target_lang(self) -> str:
        return self.manifest.target_lang

    @property
    def languages(self) -> tuple[str, str]:
        return self.source_lang, self.target_lang

    @cached_property
    def id(self) -> str:
        return self.manifest.id

    @cached_property
    def bitext(self) -> Bitext:
        return Bitext(self.arrays["tokens"], self.arrays["suffixes"])

    @property
    def link_counts(self) -> LinkCounts:
        return LinkCounts(*(self.arrays[name] for name in LinkCounts._fields))

    def positions(self, phrase: Sequence[int]) -> NDArray[np.uint32]:
        """Where the bitext's sources have it, in the order of what follows."""
        return self._bitext_arrays.suffixes[slice(*self.bitext.run(phrase))]

    def similar_pairs(self, words: Sequence[int], limit: int) -> list[int]:
        """The numbers of the bitext's pairs that are most like a sentence, best first."""
        return self.bitext.similar(words, self.arrays["pair_starts"], limit)

    def pair_words(self, n: int) -> tuple[list[int], list[int]]:
        return self._bitext_arrays.pair(n)

    def pair_links(self, n: int) -> set[tuple[int, int]]:
        return self._bitext_arrays.links(n)

    @cached_property
    def _bitext_arrays(self) -> BitextArrays:
        """As plain arrays, which are quicker to slice than maps."""
        return BitextArrays(*(np.asarray(self.arrays[name]) for name in BitextArrays._fields))

    def target_words(self, start: str, limit: int) -> list[str]:
        """The commonest words of the bitext's target side that begin so."""
        forms, counts = self._target_index
        begin, end = bisect_left(forms, start), bisect_left(forms, start + "\U0010ffff")
        return [forms[begin + n] for n in np.argsort(-counts[begin:end], kind="stable")[:limit]]

    @cached_property
    def _target_index(self) -> tuple[list[str], NDArray[np.int32]]:
        counts = self.arrays["target_marginals"].reshape(-1, 2)[:, 0]
        words = np.flatnonzero(counts[1:] > 1) + 1
        entries = sorted(zip(self.vocabulary.decode(words.tolist()), words, strict=True))
        return [form for form, _ in entries], counts[[word for _, word in entries]]

    def concordance(self, query: str, limit: int) -> list[tuple[str, str]]:
        """Pairs of the bitext whose source holds the query's words in a row."""
        source = Source(query, self.source_lang)
        words = [self.vocabulary.find(form) for form in source.forms]
        if not words or not all(words):
            return []
        # To the suffix array all numbers are alike, so ask it for more and look at the text.
        literal = [t.surface for t, w in zip(source.tokens, words, strict=True) if w <= LAST_CLASS]
        positions = self.positions(words)[: (1000 if literal else 10) * limit]
        found: dict[tuple[str, str], None] = {}
        for n in np.searchsorted(self.arrays["pair_starts"], positions, side="right") - 1:
            pair = self.pair_texts(n)
            if all(surface in pair[0] for surface in literal):
                found[pair] = None
        return sorted(found, key=lambda pair: len(pair[0]))[:limit]

    def sample(self, count: int) -> list[tuple[str, str]]:
        """Evenly spaced pairs of the bitext."""
        total = len(self.arrays["pair_starts"])
        return [self.pair_texts(n) for n in range(0, total, max(total // count, 1))[:count]]

    def pair_texts(self, n: int) -> tuple[str, str]:
        start, middle, end = self.arrays["text_starts"][2 * n : 2 * n + 3]
        texts = self.arrays["texts"]
        return texts[start:middle].tobytes().decode(), texts[middle:end].tobytes().decode()
