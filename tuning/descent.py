"""L-BFGS over the weights, for the optimisers whose loss is smooth."""

from collections.abc import Callable

import numpy as np

from redraft.tuning.lbfgs import minimize
from redraft.tuning.metric import Floats
from redraft.tuning.problem import RIDGE, Problem

Loss = Callable[[Floats], tuple[float, Floats]]  # From all scores to the loss and its gradient.

_STEPS = 40


def loss_by_weights(problem: Problem, loss: Loss, weights: Floats) -> tuple[float, Floats]:
    """The regularised loss and its gradient.

    Scores are divided by their spread first. The loss then judges only the ranking, and cannot be
    lowered by inflating or shrinking all weights at once.
    """
    spread = problem.spread(weights)
    value, by_score = loss(problem.lists.scores(weights) / spread)
    gradient = problem.lists.weighted_features(by_score) / spread
    gradient -= (gradient @ weights) * (problem.covariance @ weights) / spread**2
    pull = problem.ridge * (weights - problem.prior)
    return value + float(problem.cost(weights)), gradient + pull


def descend(problem: Problem, loss: Loss, start: Floats) -> Floats:
    basis = problem.whitening()
    # Since the loss ignores the scale, the ridge alone would shrink it. This holds it in place.
    stiffness = 0 if problem.anchored else 5 * RIDGE

    def objective(position: Floats) -> tuple[float, Floats]:
        weights = start + basis @ position
        value, gradient = loss_by_weights(problem, loss, weights)
        excess = (problem.spread(weights) / problem.start_spread) ** 2 - 1
        value += stiffness * excess**2 / 4
        gradient += stiffness * excess * (problem.covariance @ weights) / problem.start_spread**2
        return value, gradient @ basis

    return np.asarray(start + basis @ minimize(objective, np.zeros(basis.shape[1]), _STEPS))
