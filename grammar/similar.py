"""Retrieves the bitext's pairs that are most like a sentence, by the rare n-grams they share."""

import math
from collections.abc import Sequence

import numpy as np

from redraft.grammar.bitext import BitextArrays
from redraft.native._native import Bitext

_ORDER = 3
_COMMON = 300  # An n-gram that occurs more often says little, and is slow to follow up.
_SHORT = 10  # Tokens added to each pair's length, so that the shortest do not always win.


def similar_targets(
    words: Sequence[int], bitext: Bitext, arrays: BitextArrays, limit: int
) -> list[list[int]]:
    """The targets of those pairs, best first."""
    ngrams = dict.fromkeys(
        tuple(words[i : i + n]) for n in range(1, _ORDER + 1) for i in range(len(words) - n + 1)
    )
    positions: list[int] = []
    weights: list[float] = []
    for ngram in ngrams:
        if 0 < len(found := bitext.positions(ngram, _COMMON + 1)) <= _COMMON:
            positions += found
            weights += [math.log(10 * _COMMON / len(found)) / len(ngram)] * len(found)

    starts = arrays.pair_starts
    hits = starts.searchsorted(np.array(positions, starts.dtype), side="right")
    after, which = np.unique(hits, return_inverse=True)
    begins = starts[after - 1].astype(int)
    ends = np.where(after < len(starts), starts.take(after, mode="clip"), len(arrays.tokens))
    scores = np.bincount(which, weights) / np.sqrt(_SHORT + ends - begins)

    best = np.argsort(-scores, kind="stable")[:limit]
    all_words = arrays.tokens.view(np.int32)[::2]
    pairs = (all_words[begins[n] : ends[n]].tolist() for n in best)
    return [pair[pair.index(0) + 1 : -1] for pair in pairs]
