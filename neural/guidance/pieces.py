"""Translation pieces (Zhang et al. 2018): the n-grams of texts that speak for the next token.

Several corpora of weighted texts lie in one array, so that a step takes the same few array
operations however many there are.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from redraft.neural.serving.checkpoint import Floats
from redraft.neural.serving.network import Ints
from redraft.neural.serving.tree import Tokens

Corpus = Sequence[tuple[Sequence[int], float]]  # Texts as tokens, each with its weight.

_CONTEXTS = np.array([0, 1, 2, 3, 5])  # How many tokens before the next must be the same.
_START = -1

FEATURES = (
    *(f"{name}{n}" for name in ("Best", "Share") for n in _CONTEXTS),
    *("Agreement", "Unused"),
)


class Pieces:
    def __init__(self, corpora: Sequence[Corpus]) -> None:
        texts = [(n, text, weight) for n, corpus in enumerate(corpora) for text, weight in corpus]
        self._tokens = np.array([t for _, text, _ in texts for t in (_START, *text)] + [_START])
        # A row for each token, with its text's weight in its corpus's column.
        self._weights = np.zeros((len(self._tokens), len(corpora)), np.float32)
        at = 1
        for n, text, weight in texts:
            self._weights[at : at + len(text), n] = weight
            at += len(text) + 1
        self._totals, self._heaviest = self._weights.sum(0), self._weights.max(1)
        self._bigrams = [
            {bigram for text, weight in corpus if weight for bigram in pairwise((_START, *text))}
            for corpus in corpora
        ]
        self._contexts: dict[Tokens, Ints] = {}

    def contexts(self, history: Tokens) -> Ints:
        """For each of its tokens, how many of those before it the history ends with."""
        recent = (_START, *history)[-_CONTEXTS[-1] - 1 :]
        if recent not in self._contexts:
            lengths = self._contexts[recent] = np.zeros_like(self._tokens)
            alive = np.flatnonzero(self._tokens[:-1] == recent[-1]) + 1
            for back, token in enumerate(reversed(recent), 1):
                if not len(alive := alive[self._tokens[alive - back] == token]):
                    break
                lengths[alive] = back
                alive = alive[alive > back]
        return self._contexts[recent]

    def continuations(self, history: Tokens, count: int) -> list[tuple[Tokens, int]]:
        """The texts that go on from the longest contexts, each with that context's length.

        No two begin with the same token.
        """
        contexts = self.contexts(history)
        at = np.flatnonzero((contexts > 0) & (self._tokens != _START))
        found: dict[int, tuple[Tokens, int]] = {}
        for n in at[np.argsort(-(contexts[at] + self._heaviest[at]), kind="stable")].tolist():
            if (token := int(self._tokens[n])) not in found:
                run = [*self._tokens[n : n + 8].tolist(), _START]
                found[token] = tuple(run[: run.index(_START)]), int(contexts[n])
                if len(found) == count:
                    break
        return list(found.values())

    def features(self, history: Tokens, candidates: Ints, repeats: Ints) -> Floats:
        """By candidate, corpus and feature. `repeats` counts each candidate in the history."""
        contexts, size = self.contexts(history), (len(candidates), self._weights.shape[1])
        features = np.zeros((*size, len(FEATURES)), np.float32)
        best, shares = features[..., :5], features[..., 5:10]

        rows, at = np.nonzero(candidates[:, None] == self._tokens)
        if len(at):
            support = self._weights[at, :, None] * (contexts[at, None, None] >= _CONTEXTS)
            present, starts = np.unique(rows, return_index=True)
            best[present] = np.maximum.reduceat(support, starts)
            shares[present] = np.add.reduceat(support, starts)
        fitting = np.flatnonzero(contexts)
        totals = self._weights[fitting].T @ (contexts[fitting, None] >= _CONTEXTS[1:])
        shares[..., 1:] /= totals + 0.5
        shares[..., 0] = np.log1p(shares[..., 0]) / 2  # A share of all would be next to nothing.

        recent = list(pairwise((_START, *history)[-8:]))
        agreed = [sum(map(bigrams.__contains__, recent)) for bigrams in self._bigrams]
        features[..., -2] = np.array(agreed) / (1 + len(recent))
        features[..., -1] = best[..., 0] * (repeats == 0)[:, None]
        return features
