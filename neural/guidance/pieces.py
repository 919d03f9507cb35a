"""Translation pieces (Zhang et al. 2018): the n-grams of similar sentences' translations."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Tokens = NDArray[np.int64]
Floats = NDArray[np.float32]

_CONTEXTS = (0, 1, 2, 3, 5)  # How many tokens before the next must be the same.
_START = -1

FEATURES = ("Agreement", *(f"{name}{n}" for name in ("Best", "Share") for n in _CONTEXTS))


class Pieces:
    def __init__(self, targets: Sequence[tuple[Sequence[int], float]]) -> None:
        """Each comes with the similarity of its source."""
        tokens = [token for target, _ in targets for token in (_START, *target)]
        weights = [w for target, weight in targets for w in (0, *[weight] * len(target))]
        self._tokens = np.array(tokens or [_START])
        self._weights = np.array(weights or [0], np.float32)
        self._bigrams = set(pairwise(tokens))

    def contexts(self, history: Sequence[int]) -> Tokens:
        """For each of its tokens, how many of those before it the history ends with."""
        lengths, alive = np.zeros_like(self._tokens), np.arange(len(self._tokens))
        for back, token in enumerate([_START, *history][: -max(_CONTEXTS) - 1 : -1], 1):
            alive = alive[self._tokens[alive - back] == token]
            lengths[alive] = back
        return lengths

    def suggestions(self, contexts: Tokens, count: int) -> Tokens:
        """Tokens that continue the history, after the longest contexts."""
        at = np.flatnonzero(contexts * (self._tokens != _START))
        best = np.argsort(-(contexts[at] + self._weights[at]), kind="stable")[:count]
        return self._tokens[at[best]]

    def features(self, history: Sequence[int], contexts: Tokens, candidates: Tokens) -> Floats:
        """A row for each candidate."""
        rows, at = np.nonzero(candidates[:, None] == self._tokens)
        fits = contexts[:, None] >= _CONTEXTS
        support = self._weights[at, None] * fits[at]
        best, mass = np.zeros((2, len(candidates), len(_CONTEXTS)), np.float32)
        np.maximum.at(best, rows, support)
        np.add.at(mass, rows, support)
        shares = mass / ((self._weights[:, None] * fits).sum(0) + 0.5)
        shares[:, 0] = np.log1p(mass[:, 0]) / 2  # A share of all tokens would be next to nothing.
        recent = [_START, *history][-8:]
        agreed = [bigram in self._bigrams for bigram in pairwise(recent)]
        agreement = np.full(len(candidates), sum(agreed) / (1 + len(agreed)))
        return np.column_stack([agreement, best, shares]).astype(np.float32)
