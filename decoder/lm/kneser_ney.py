"""Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998), unpruned, in memory.

The n-grams of one order are rows of parallel arrays. Each points to its context and its suffix in
the order below, so counting is one sort per order and everything else is a gather or a bincount.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.uint32]
Floats = NDArray[np.float64]

_SPECIAL = ("<unk>", "<s>", "</s>")
_UNKNOWN, _BEGIN, _END = range(3)
_FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)  # As KenLM's `--discount_fallback`.
_LINES_PER_WRITE = 1 << 16


@dataclass(slots=True)
class _Ngrams:
    """The distinct n-grams of one order."""

    context: Rows  # The row of the n-gram without its last word.
    suffix: Rows  # The row of the n-gram without its first word.
    word: Rows  # The last word.
    count: Rows


def write_arpa(words: NDArray[np.uint32], path: Path, order: int = 4) -> None:
    """Estimates a model of `words`: all sentences in a row, each ended by id 0.

    The words of the ARPA file are the ids in decimal, beside <s>, </s> and <unk>.
    """
    if order < 2:
        raise ValueError("KenLM needs an order of at least 2")
    if not len(words) or words[-1] != 0:
        raise ValueError("the text must hold a sentence, and end with id 0")
    ids = np.unique(words)
    names = np.array([*_SPECIAL, *map(str, ids[1:].tolist())], dtype=object)
    tables = _count(_pad(words, ids), len(names), order)
    _adjust_counts(tables)

    with path.open("w", encoding="ascii", newline="\n") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {n}={len(table.word)}\n" for n, table in enumerate(tables, 1))
        for n, columns in enumerate(_estimate(tables), 1):
            file.write(f"\n\\{n}-grams:\n")
            _write_section(file, tables[:n], names, *columns)
        file.write("\n\\end\\\n")


def _pad(words: NDArray[np.uint32], ids: NDArray[np.uint32]) -> Rows:
    """The text as unigram rows, with <s> and </s> around each sentence."""
    text = np.searchsorted(ids, words).astype(np.uint32) + np.uint32(_END)
    starts = np.concatenate([[0], np.flatnonzero(words[:-1] == 0) + 1])
    return np.insert(text, starts, _BEGIN)


def _count(text: Rows, vocabulary: int, order: int) -> list[_Ngrams]:
    empty = np.zeros(vocabulary, np.uint32)
    counts = np.bincount(text, minlength=vocabulary).astype(np.uint32)
    counts[_BEGIN] = 0  # It is never predicted.
    tables = [_Ngrams(empty, empty, np.arange(vocabulary, dtype=np.uint32), counts)]

    rows = text.copy()  # The row of the n-gram that starts at each position.
    starts = np.arange(len(text), dtype=np.uint32)
    for n in range(1, order):
        starts = starts[text[starts + (n - 1)] != _END]
        keys = rows[starts].astype(np.uint64) * np.uint64(vocabulary) + text[starts + n]
        by_key = starts[np.argsort(keys)]
        keys.sort()
        is_first = np.ones(len(keys), bool)
        is_first[1:] = keys[1:] != keys[:-1]
        del keys
        first = by_key[is_first]
        counts = np.diff(np.flatnonzero(is_first), append=len(by_key)).astype(np.uint32)
        tables.append(_Ngrams(rows[first], rows[first + 1], text[first + n], counts))
        rows[by_key] = np.cumsum(is_first, dtype=np.uint32) - 1
    return tables


def _adjust_counts(tables: list[_Ngrams]) -> None:
    """Below the top order, count the distinct words that precede an n-gram, if any can."""
    for table, longer in pairwise(tables):
        preceding = np.bincount(longer.suffix, minlength=len(table.count))
        table.count = np.where(preceding, preceding, table.count).astype(np.uint32)


def _discounts(counts: Rows) -> Floats:
    """What is taken from counts of 0, 1, 2 and 3 or more."""
    having = np.bincount(np.minimum(counts, 5), minlength=6)
    if having[1:5].all():
        k = np.arange(1, 4)
        y = having[1] / (having[1] + 2 * having[2])
        discounts = k - (k + 1) * y * having[k + 1] / having[k]
        if (discounts > 0).all():
            return np.concatenate([[0.0], discounts])
    # A tiny or repetitive text does not follow Zipf's law, on which the estimate rests.
    return np.array(_FALLBACK_DISCOUNTS)


def _estimate(tables: list[_Ngrams]) -> Iterator[tuple[Floats, ...]]:
    """Yields each order's probabilities and, below the top, its backoff weights."""
    lower = np.array([1 / (len(tables[0].word) - 1)])  # Uniform over all words but <s>.
    for table in tables:
        discount = _discounts(table.count)[np.minimum(table.count, 3)]
        total = np.bincount(table.context, table.count, len(lower))
        reserved = np.bincount(table.context, discount, len(lower))
        backoff = np.divide(reserved, total, out=np.ones(len(lower)), where=total > 0)
        if table is not tables[0]:
            yield lower, backoff
        discounted = (table.count - discount) / total[table.context]
        lower = discounted + backoff[table.context] * lower[table.suffix]
    yield (lower,)


def _write_section(
    file: TextIO,
    tables: list[_Ngrams],
    names: NDArray[np.object_],
    probability: Floats,
    backoff: Floats | None = None,
) -> None:
    """Writes the n-grams of the last of `tables`."""
    line = "%.7g\t" + " ".join(["%s"] * len(tables)) + ("\n" if backoff is None else "\t%.7g\n")
    for start in range(0, len(probability), _LINES_PER_WRITE):
        chunk = slice(start, start + _LINES_PER_WRITE)
        words, rows = [], np.arange(*chunk.indices(len(probability)), dtype=np.uint32)
        for table in reversed(tables):
            words.append(names[table.word[rows]])
            rows = table.context[rows]
        # Rounding can lift a near-certain word above 1, which KenLM refuses.
        columns = [np.log10(np.minimum(probability[chunk], 1.0)), *reversed(words)]
        if backoff is not None:
            columns.append(np.log10(backoff[chunk]))
        file.write(line * len(rows) % tuple(np.column_stack(columns).ravel()))
