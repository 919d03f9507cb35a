"""Minimum risk training (Smith and Eisner 2006): the metric of the expected statistics."""

from functools import partial

import numpy as np

from redraft.tuning.descent import descend
from redraft.tuning.metric import Floats
from redraft.tuning.problem import Problem

# The inverse temperature, for scores of spread 1. Sharper is closer to the 1-best objective, but
# learns from fewer hypotheses of each list.
_SHARPNESS = 2.5


def risk(problem: Problem, start: Floats, rng: np.random.Generator) -> Floats:
    return descend(problem, partial(expected_loss, problem), start)


def expected_loss(problem: Problem, scores: Floats) -> tuple[float, Floats]:
    lists = problem.lists
    probabilities = lists.softmax(_SHARPNESS * scores)
    totals = problem.expected_totals(probabilities)
    gains = problem.linear_gains(totals)
    advantages = gains - lists.repeat(lists.sum(probabilities * gains))
    value = float(problem.smooth_score(totals).mean())
    return -value / problem.unit, -_SHARPNESS / problem.unit * probabilities * advantages
