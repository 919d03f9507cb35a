"""Nearest-neighbour translation (Khandelwal et al. 2021), over a few post-edits.

The model reads each post-edit once. Its state before each token is a key, under which we keep what
the translator wrote and what the model had expected. Where the model is in a like state again, it
is likely to make the same mistake. As in Dai et al. (2023), each sentence has a store of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import normalize

from redraft.neural.guidance.pieces import Floats, Tokens

_NEIGHBOURS = 16
_EXPECTED = 8  # The model's likeliest tokens at each key.
_ALIKE = 0.7  # The cosine at which a neighbour counts as one.

FEATURES = (
    *("Nearest", "Best", "Recent", "Surprise", "RecentVote", "Vote", "SharpVote", "LogVote"),
    *("Count", "Residual", "SharpResidual", "Ratio", "SharpRatio"),
)


class Reading(NamedTuple):
    """Of a post-edit by the model. Each array has a row for each token."""

    keys: NDArray[np.float16]
    written: Tokens
    surprisals: Floats
    expected: Tokens
    probabilities: Floats  # Of those expected.

    @classmethod
    def of(cls, target: Sequence[int], log_probs: Tensor, states: Tensor) -> Self:
        written, likeliest = torch.tensor(target), log_probs.topk(_EXPECTED)
        surprisals = -log_probs.gather(1, written[:, None])[:, 0].clamp(min=-30)
        parts = states.half(), written, surprisals, likeliest.indices, likeliest.values.exp()
        # Kept as they are, these would pin the large blocks freed around them: 2 MB a post-edit.
        return cls(*(part.numpy().copy() for part in parts))


class Neighbours(NamedTuple):
    """Nearest first."""

    cosines: Floats
    rows: Tokens


class Datastore:
    def __init__(self, readings: Sequence[Reading], recencies: Sequence[float]) -> None:
        self._entries = Reading(*map(np.concatenate, zip(*readings, strict=True)))
        self._recencies = np.repeat(recencies, [len(reading.keys) for reading in readings])
        # A few dimensions are far larger than the rest, and would decide every distance.
        keys = torch.from_numpy(self._entries.keys).float()
        self._mean, spread = keys.mean(0), keys.std(0, correction=0)
        self._scale = spread + 0.1 * spread.mean() + 1e-6
        self._keys = self._standardised(keys)

    def _standardised(self, states: Tensor) -> Tensor:
        return normalize((states - self._mean) / self._scale, dim=-1)

    def neighbours(self, state: Tensor) -> Neighbours:
        nearest = (self._keys @ self._standardised(state)).topk(min(_NEIGHBOURS, len(self._keys)))
        return Neighbours(nearest.values.numpy(), nearest.indices.numpy())

    def suggestions(self, neighbours: Neighbours, count: int) -> Tokens:
        return self._entries.written[neighbours.rows[:count]]

    def features(self, neighbours: Neighbours, candidates: Tokens) -> Floats:
        """A row for each candidate."""
        (cosines, rows), entries = neighbours, self._entries
        # By candidate and neighbour: whether it was written there, and how likely it had seemed.
        written = candidates[:, None] == entries.written[rows]
        is_listed = candidates[:, None, None] == entries.expected[rows]
        expected = (is_listed * entries.probabilities[rows]).sum(-1)
        alike, recency = written * cosines.clip(min=0), self._recencies[rows]

        def kernel(sharpness: float) -> Floats:
            return np.exp(sharpness * (cosines - _ALIKE))

        def vote(weights: Floats) -> Floats:
            shares: Floats = written @ weights / weights.sum()
            return shares

        kernels, near, sharp_vote = (kernel(5), kernel(12)), kernel(10), vote(kernel(30))
        columns = [
            np.full(len(candidates), cosines[0]),
            alike.max(1),
            (alike * recency).max(1),
            (alike**2 * entries.surprisals[rows]).max(1) / 3,
            vote(near * recency**2),
            vote(near),
            sharp_vote,
            np.log(sharp_vote + 0.01) / 4,
            np.log1p(written @ near) / 2,
            *((written - expected) @ k / (k.sum() + 0.3) for k in kernels),
            *(np.log((written @ k + 0.01) / (expected @ k + 0.01)) / 3 for k in kernels),
        ]
        return np.column_stack(columns).astype(np.float32)
