"""Nearest-neighbour translation (Khandelwal et al. 2021), over a few post-edits.

The model reads each post-edit once. Its state before each token is a key, under which we keep what
the translator wrote and what the model had expected. Where the model is in a like state again, it
is likely to make the same mistake. As in Dai et al. (2023), each sentence has a store of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from redraft.neural.serving.checkpoint import Floats
from redraft.neural.serving.network import Ints
from redraft.neural.serving.tree import Tokens, Tree

_NEIGHBOURS = 16
_EXPECTED = 8  # The model's likeliest tokens at each key.
_ENOUGH = 8  # Readings. With fewer, a neighbour wins its vote for want of rivals.
_ALIKE = 0.7  # The cosine at which a neighbour counts as one.
_SHARPNESS = np.array([5, 12, 30], np.float32)  # How fast each kernel falls off with the cosine.

FEATURES = (
    *("Nearest", "Best", "Recent", "Surprise", "LogVote"),
    *(f"{name}{n:.0f}" for name in ("Vote", "Residual", "Ratio") for n in _SHARPNESS),
    *("Excess", "RareExcess", "RecentExcess"),
)


class Reading(NamedTuple):
    """Of a post-edit by the model. Each array has a row for each token."""

    keys: NDArray[np.float16]
    written: Ints
    surprisals: Floats
    expected: Ints
    probabilities: Floats  # Of those expected.

    @classmethod
    def of(cls, target: Tokens, tree: Tree) -> Self:
        """The tree must be new: what else shared a pass would show in the rounding."""
        [log_probs] = tree.score([target])
        predictions = [tree[target[:n]] for n in range(len(target))]
        tokens, scores = zip(*(each.likeliest for each in predictions), strict=True)
        return cls(
            np.array([each.states[0] for each in predictions], np.float16),
            np.array(target),
            -np.array(log_probs, np.float32).clip(min=-30),
            np.array([row[:_EXPECTED] for row in tokens]),
            np.exp([row[:_EXPECTED] for row in scores]),
        )


class Neighbours(NamedTuple):
    """Nearest first."""

    cosines: Floats
    rows: Ints
    tokens: Ints  # What the translator wrote there.


class Datastore:
    def __init__(self, readings: Sequence[Reading], ages: Sequence[int], tokens: int) -> None:
        """A reading's age is the number of newer post-edits. The model has so many `tokens`."""
        self._entries = entries = Reading(*map(np.concatenate, zip(*readings, strict=True)))
        self._weight = min(1, len(readings) / _ENOUGH)
        lengths = [len(reading.keys) for reading in readings]
        self._recencies: Floats = np.repeat(1 / (1 + np.log1p(ages, dtype=np.float32) / 2), lengths)
        # A few dimensions are far larger than the rest, and would decide every distance.
        keys = entries.keys.astype(np.float32)
        self._mean = keys.mean(0)
        keys -= self._mean
        spread = np.sqrt(np.einsum("ij,ij->j", keys, keys) / len(keys))
        self._scale = spread + 0.1 * spread.mean() + 1e-6
        keys /= self._scale
        keys /= np.sqrt(np.einsum("ij,ij->i", keys, keys))[:, None] + 1e-6
        self._keys = keys

        def counts(weights: Floats) -> tuple[Floats, Floats]:
            """How often each token was written, and how often the model would have written it."""
            chances = (entries.probabilities * weights[:, None]).ravel()
            written = np.bincount(entries.written, weights, tokens).astype(np.float32)
            return written, np.bincount(entries.expected.ravel(), chances, tokens).astype("f")

        self._counts = np.column_stack(
            [*counts(np.ones(len(keys), np.float32)), *counts(self._recencies**2)]
        )

    def neighbours(self, state: Floats) -> Neighbours:
        query = (state - self._mean) / self._scale
        cosines = self._keys @ (query / (np.linalg.norm(query) + 1e-6))
        count = min(_NEIGHBOURS, len(cosines))
        rows = np.argpartition(-cosines, count - 1)[:count]
        rows = rows[np.argsort(-cosines[rows])]
        return Neighbours(cosines[rows], rows, self._entries.written[rows])

    def features(self, neighbours: Neighbours, candidates: Ints) -> Floats:
        """A row for each candidate."""
        (cosines, rows, tokens), entries = neighbours, self._entries
        # By candidate and neighbour: whether it was written there, and how likely it had seemed.
        was_written = candidates[:, None] == tokens
        is_listed = candidates[:, None, None] == entries.expected[rows]
        chances = (is_listed * entries.probabilities[rows]).sum(-1)
        alike = was_written * cosines.clip(min=0)

        kernels = np.exp((cosines[:, None] - _ALIKE) * _SHARPNESS)
        written, expected, mass = was_written @ kernels, chances @ kernels, kernels.sum(0)
        votes = written / mass
        counts = self._counts[candidates]
        smoothing = np.array([1, 0.1, 0.1])
        excess = (counts[:, [0, 0, 2]] + smoothing) / (counts[:, [1, 1, 3]] + smoothing)
        columns = [
            np.full(len(candidates), cosines[0]),
            alike.max(1),
            (alike * self._recencies[rows]).max(1),
            (alike**2 * entries.surprisals[rows]).max(1) / 3,
            np.log(votes[:, -1] + 0.01) / 4,
            votes,
            (written - expected) / (mass + 0.3),
            np.log((written + 0.01) / (expected + 0.01)) / 3,
            np.log(excess) / 2,
        ]
        features: Floats = self._weight * np.column_stack(columns).astype(np.float32)
        return features
