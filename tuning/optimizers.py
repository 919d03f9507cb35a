"""Choosing feature weights for a pool of k-best lists."""

from typing import Literal

import numpy as np

from redraft.tuning.line_search import line_search
from redraft.tuning.lists import Lists
from redraft.tuning.mert import mert
from redraft.tuning.metric import HYPOTHESIS_LENGTH, Floats, Metric
from redraft.tuning.mira import mira
from redraft.tuning.pool import Pool
from redraft.tuning.pro import pro
from redraft.tuning.problem import Problem
from redraft.tuning.risk import risk

Optimizer = Literal["mert", "pro", "mira", "risk"]

_OPTIMIZERS = {"mert": mert, "pro": pro, "mira": mira, "risk": risk}


def optimize(
    name: Optimizer,
    pool: Pool,
    metric: Metric,
    start: Floats,
    *,
    prior: Floats,
    penalty: Floats,
    seed: int,
) -> Floats:
    """Weights that raise the mean score of the pool's groups, at about the scale of `start`.

    `penalty` is each weight's L2 pull towards `prior`, whatever the scale of its feature: 1 is the
    usual strength, and infinity keeps the weight at its start. So does a feature that never varies
    within a list.
    """
    start, prior, penalty = (np.array(vector, np.float64) for vector in (start, prior, penalty))
    if not len(pool):
        return start
    problem = Problem(Lists(pool), metric, start, prior, penalty)
    if not problem.free.any() or problem.unit < 1e-12:
        return start
    rng = np.random.default_rng(seed)
    if not problem.norm(start):  # Every hypothesis ties, and a ranking has no gradient there.
        start = problem.rescale(start + problem.whitening().sum(axis=1))
    weights = _OPTIMIZERS[name](problem, _fit_length(problem, start), rng)
    return problem.rescale(_fit_length(problem, weights))


def _fit_length(problem: Problem, weights: Floats) -> Floats:
    """An exact search along the word penalty, which is the feature that follows length best.

    A smooth loss gets the length of the 1-best only roughly right, and BLEU is unforgiving there.
    """
    lists = problem.lists
    lengths = lists.statistics[:, HYPOTHESIS_LENGTH]
    if not (spread := lists.spread(lengths)):
        return weights
    centred = lists.centre(lengths) * lists.repeat(1 / lists.sizes)
    deviation = np.where(problem.free, np.sqrt(problem.variance), np.inf)
    correlation = np.abs(lists.weighted_features(centred)) / (len(lists) * spread * deviation)
    feature = correlation.argmax()
    if correlation[feature] < 0.5:
        return weights
    direction = np.zeros_like(weights)
    direction[feature] = problem.scale / deviation[feature]
    step = line_search(problem, weights, direction, *lists.scores(np.array([weights, direction])))
    return weights + step * direction
