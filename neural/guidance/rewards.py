"""From a candidate token's features to its reward: a weighted sum, as in the grammar.

A feature's weight is its own parameter, plus one for each condition times that condition's value.
So evidence may count for more at the start of a word, say, than inside one.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from redraft.native._native import RewardWeights
from redraft.neural.runtime.weights import Floats

DEFAULT_REWARDS = Path(__file__).with_name("reward_weights.json")
PREFIX = "Guidance."  # Of these parameters' names, among the weights of a model folder.
_CONDITIONS = (
    "LogProb",
    "WordStart",
    "PostEdits.Agreement",
    "Grammar.Agreement",
    "Neighbours.Nearest",
)


class Choice(NamedTuple):
    """One step through a reference, to tune on."""

    features: Floats  # A row for each candidate.
    log_probs: Floats  # The model's own.
    right: int  # The candidate that the reference has.


class Rewards:
    def __init__(self, features: Sequence[str], tuned: Mapping[str, float]) -> None:
        """The parameters that `tuned` lacks have their default values."""
        suffixes = ["", *(f"@{condition}" for condition in _CONDITIONS)]
        self._names = [PREFIX + feature + suffix for feature in features for suffix in suffixes]
        self._conditions = [features.index(name) for name in _CONDITIONS]
        values = json.loads(DEFAULT_REWARDS.read_bytes()) | dict(tuned)
        vector = np.array([values.get(name, 0) for name in self._names], np.float32)
        self._weights = vector.reshape(len(features), len(suffixes))
        self.native = RewardWeights(self._conditions, self._weights.T.ravel().tolist())

    def fit(
        self, streams: Sequence[Sequence[Choice]], penalty: float, minimize: Callable[..., Any]
    ) -> dict[str, float]:
        """The parameters that make the references likeliest. Each stream weighs the same.

        `penalty` holds them to the present ones, and counts for less the more choices there are.
        `minimize` is the optimiser of `tuning.lbfgs`, which this package may not import.
        """
        choices = [choice for stream in streams for choice in stream]
        shares = np.concatenate([np.full(len(s), 1 / len(s) / len(streams)) for s in streams])
        sizes = [len(choice.log_probs) for choice in choices]
        starts = np.cumsum([0, *sizes[:-1]])
        right = starts + [choice.right for choice in choices]
        features = np.concatenate([choice.features for choice in choices])
        log_probs = np.concatenate([choice.log_probs for choice in choices])
        factors, penalty = self._factors(features), penalty / len(choices)

        def loss(change: Floats) -> tuple[float, Floats]:
            weights = self._weights + change.astype(np.float32).reshape(self._weights.shape)
            scores = log_probs + (features @ weights * factors).sum(1, dtype=np.float64)
            scores -= np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
            errors = np.exp(scores) * np.repeat(shares, sizes)
            errors[right] -= shares
            slopes = features.T @ (errors[:, None] * factors).astype(np.float32)
            value = penalty / 2 * change @ change - shares @ scores[right]
            return float(value), slopes.ravel() + penalty * change

        start = np.zeros(self._weights.size)
        change = minimize(loss, start, steps=200)
        return dict(zip(self._names, (self._weights.ravel() + change).tolist(), strict=True))

    def _factors(self, features: Floats) -> Floats:
        return np.hstack([np.ones((len(features), 1), np.float32), features[:, self._conditions]])
