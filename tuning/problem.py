"""What all optimisers share: the objective, the regulariser and the units of both.

Nothing here depends on the scale of a feature, of the weights or of the metric. A weight is
measured by how far it moves scores within a list, and the objective by how far the choice of one
hypothesis moves it. So the same constants serve every model and metric.
"""

from statistics import NormalDist

import numpy as np

from redraft.tuning.lists import Lists
from redraft.tuning.metric import REFERENCE_LENGTH, Floats, Metric

# The precision of the Gaussian prior at penalty 1: about as many segments as it takes to move a
# weight halfway from its prior.
RIDGE = 100.0
# Unseen text runs longer or shorter by a percent or two. Averaging over that also rounds off the
# corner of BLEU's brevity penalty, at which gradient methods would stall.
_LENGTH_NOISE = np.array([NormalDist(1, 0.015).inv_cdf((n + 0.5) / 15) for n in range(15)])


class Problem:
    """Maximise the mean score of the groups, in units of `unit`, less `cost` of the weights."""

    def __init__(
        self, lists: Lists, metric: Metric, start: Floats, prior: Floats, penalty: Floats
    ) -> None:
        self.lists, self.metric, self.prior = lists, metric, prior
        self.covariance, varies = lists.covariance()
        self.variance = self.covariance.diagonal()
        self.free = np.isfinite(penalty) & (varies > 0)
        self.scale = self.norm(start) or 1.0
        # Frozen weights that matter fix the scale, and the others must be left to find theirs.
        self.anchored = self.norm(start * ~self.free) > 0.1 * self.scale
        self.start_spread = self.spread(start) if self.norm(start) else 1.0
        self.unit = lists.spread(self.gains(start))

        # A feature's variance counts only in lists where it fires, or the rarest features, which
        # have the least evidence, would be held the least.
        self.ridge = np.zeros(len(start))
        self.ridge[self.free] = (
            RIDGE * penalty[self.free] * self.variance[self.free] / varies[self.free]
        ) / self.scale**2

    def norm(self, weights: Floats) -> float:
        """The size of a weight vector, each weight times its feature's spread."""
        return float(np.sqrt(self.variance @ weights**2))

    def spread(self, weights: Floats) -> float:
        """The standard deviation of model scores within a list; never quite zero."""
        variance = max(float(weights @ self.covariance @ weights), (1e-3 * self.scale) ** 2)
        return float(np.sqrt(variance))

    def rescale(self, weights: Floats) -> Floats:
        """The same ranking, with scores as far apart as at the start.

        The norm would not do: features that cancel out can raise it without moving any score.
        """
        if self.anchored or not self.norm(weights):
            return weights
        return np.where(self.free, weights * self.start_spread / self.spread(weights), weights)

    def cost(self, weights: Floats) -> Floats:
        return (weights - self.prior) ** 2 @ self.ridge / 2

    def smooth_score(self, totals: Floats) -> Floats:
        stretched = np.repeat(totals[None], len(_LENGTH_NOISE), axis=0)
        stretched[..., REFERENCE_LENGTH] = np.multiply.outer(
            _LENGTH_NOISE, totals[..., REFERENCE_LENGTH]
        )
        return np.asarray(self.metric.score(stretched).mean(axis=0))

    def linear_gains(self, totals: Floats) -> Floats:
        """What each hypothesis adds to the objective, to first order around the groups' totals."""
        steps = 1e-3 * np.maximum(np.abs(totals), 1)
        nudges = steps[:, :, None] * np.eye(totals.shape[1])
        above = self.smooth_score(totals[:, None] + nudges)
        below = self.smooth_score(totals[:, None] - nudges)
        slopes = (above - below) / (2 * steps * len(totals)) * (totals != 0)
        lists = self.lists
        pairs = zip(lists.rows, lists.group, strict=True)
        return np.concatenate([lists.statistics[rows] @ slopes[group] for rows, group in pairs])

    def expected_totals(self, probabilities: Floats) -> Floats:
        lists = self.lists
        expected = [probabilities[rows] @ lists.statistics[rows] for rows in lists.rows]
        return lists.totals(np.array(expected))

    def gains(self, weights: Floats) -> Floats:
        """Linear gains around the hypotheses that the weights favour."""
        scores = self.lists.scores(weights) / self.spread(weights)
        return self.linear_gains(self.expected_totals(self.lists.softmax(5 * scores)))

    def whitening(self) -> Floats:
        """A basis of the free weights (a column each) in which the problem is roughly round.

        Features are so correlated that a search along their own axes would crawl.
        """
        free = np.flatnonzero(self.free)
        curvature = len(self.lists) * self.covariance / self.scale**2 + np.diag(self.ridge)
        curvature += np.diag(1e-3 * curvature.diagonal())  # Twin features with no penalty.
        basis = np.zeros((len(self.free), len(free)))
        basis[free] = np.linalg.inv(np.linalg.cholesky(curvature[np.ix_(free, free)])).T
        return basis
