"""Minimum error rate training (Och 2003), regularised as by Galley et al. (2013).

Random directions alone are hopeless with a hundred features, so each round also searches along
the gradient of the expected metric.
"""

from functools import partial

import numpy as np

from redraft.tuning.descent import loss_by_weights
from redraft.tuning.line_search import line_search
from redraft.tuning.metric import Floats
from redraft.tuning.problem import Problem
from redraft.tuning.risk import expected_loss

_ROUNDS = 16
_RANDOM_DIRECTIONS = 5  # In each round.
_REACH = 0.5  # The longest step, as a share of the size of the weights.


def mert(problem: Problem, start: Floats, rng: np.random.Generator) -> Floats:
    basis = problem.whitening()
    weights = start
    for _ in range(_ROUNDS):
        _, gradient = loss_by_weights(problem, partial(expected_loss, problem), weights)
        random = rng.standard_normal((_RANDOM_DIRECTIONS, basis.shape[1]))
        directions = np.vstack([gradient @ basis, random]) @ basis.T
        for direction in directions:
            direction *= _REACH * problem.scale / (problem.norm(direction) or 1)

        scores, *all_slopes = problem.lists.scores(np.vstack([weights, directions]))
        for direction, slopes in zip(directions, all_slopes, strict=True):
            step = line_search(problem, weights, direction, scores, slopes)
            weights, scores = weights + step * direction, scores + step * slopes
        weights = problem.rescale(weights)
    return weights
