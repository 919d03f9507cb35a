"""A pool laid end to end, so that one numpy call treats every k-best list."""

import numpy as np
from numpy.typing import NDArray

from redraft.tuning.metric import Floats
from redraft.tuning.pool import Pool

Indices = NDArray[np.intp]


class Runs:
    """Consecutive runs of a flat array, none of them empty."""

    def __init__(self, sizes: Indices) -> None:
        self.sizes = sizes
        self.starts = np.cumsum(sizes) - sizes

    def repeat(self, per_run: Floats) -> Floats:
        return np.repeat(per_run, self.sizes, axis=0)

    def sum(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self.starts)

    def max(self, values: Floats) -> Floats:
        return np.maximum.reduceat(values, self.starts)

    def argmax(self, values: Floats) -> Indices:
        """The flat index of each run's first maximum."""
        maxima = np.flatnonzero(values == self.repeat(self.max(values)))
        return maxima[np.searchsorted(maxima, self.starts)]

    def softmax(self, values: Floats) -> Floats:
        powers = np.exp(values - self.repeat(self.max(values)))
        return powers / self.repeat(self.sum(powers))

    def centre(self, values: Floats) -> Floats:
        return values - self.repeat(self.sum(values) / self.sizes)

    def spread(self, values: Floats) -> float:
        """The standard deviation within a run, pooled over all runs."""
        return float(np.sqrt(np.mean(self.sum(self.centre(values) ** 2) / self.sizes)))


class Lists(Runs):
    """All hypotheses of a pool, a run for each segment."""

    def __init__(self, pool: Pool) -> None:
        # The features stay where they are: a copy could take most of a gigabyte.
        self.features = [candidates.features for candidates in pool]
        super().__init__(np.array([len(features) for features in self.features]))
        self.rows = [slice(a, a + n) for a, n in zip(self.starts, self.sizes, strict=True)]
        self.statistics = np.concatenate([candidates.statistics for candidates in pool])
        groups = list(dict.fromkeys(candidates.group for candidates in pool))
        self.group = np.array([groups.index(candidates.group) for candidates in pool])
        self._members = np.equal.outer(np.arange(len(groups)), self.group).astype(np.float64)

    def __len__(self) -> int:
        return len(self.features)

    def scores(self, weights: Floats) -> Floats:
        """The model score of every hypothesis; a row of scores for each row of weights."""
        single = weights.astype(np.float32)
        return np.concatenate([single @ rows.T for rows in self.features], -1, dtype=np.float64)

    def weighted_features(self, shares: Floats) -> Floats:
        """The transpose of `scores`: it turns a gradient by scores into one by weights."""
        single = shares.astype(np.float32)
        sums = [single[rows] @ part for rows, part in zip(self.rows, self.features, strict=True)]
        return np.asarray(np.sum(sums, axis=0, dtype=np.float64))

    def totals(self, per_segment: Floats) -> Floats:
        """Sums a row of statistics for each segment into a row for each group."""
        return np.asarray(self._members @ per_segment)

    def covariance(self) -> tuple[Floats, Floats]:
        """The features' mean covariance within a list, and the share of lists where each varies."""
        width = self.features[0].shape[1]
        total, varies = np.zeros((width, width)), np.zeros(width)
        for features in self.features:
            centred = features - features[0]  # Exactly zero for a constant, unlike with the mean.
            centred -= centred.mean(axis=0)
            covariance = centred.T @ centred / len(centred)
            total += covariance
            varies += covariance.diagonal() > 0
        return total / len(self), varies / len(self)
