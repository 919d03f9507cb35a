"""Pairwise ranking optimisation (Hopkins and May 2011).

Hypotheses are ranked by what they add to the corpus objective. The paper's sentence-level BLEU
would weigh a short segment like a long one, and is known to tune for short output.
"""

import numpy as np

from redraft.tuning.descent import descend
from redraft.tuning.lists import Indices
from redraft.tuning.metric import Floats
from redraft.tuning.problem import Problem

_DRAWN, _KEPT = 1000, 100  # Pairs for each segment.
_SEGMENT_WORTH = 2.0  # A segment's pairs overlap: together they count as this many observations.


def pro(problem: Problem, start: Floats, rng: np.random.Generator) -> Floats:
    gains = problem.gains(start) / problem.unit
    better, worse = _sample_pairs(problem, gains, rng)
    importance = gains[better] - gains[worse]
    if not importance.any():
        return start
    importance *= _SEGMENT_WORTH / _KEPT / importance.mean()

    def logistic_loss(scores: Floats) -> tuple[float, Floats]:
        margins = scores[better] - scores[worse]
        push = importance * np.exp(-np.logaddexp(0, margins))
        gradient = np.bincount(worse, push, len(scores)) - np.bincount(better, push, len(scores))
        return float(importance @ np.logaddexp(0, -margins)), gradient.astype(np.float64)

    return descend(problem, logistic_loss, start)


def _sample_pairs(
    problem: Problem, gains: Floats, rng: np.random.Generator
) -> tuple[Indices, Indices]:
    """Of random pairs within each list, those that differ most: (better rows, worse rows)."""
    lists = problem.lists
    pairs = lists.starts[:, None] + rng.integers(lists.sizes[:, None], size=(2, len(lists), _DRAWN))
    widest = np.argpartition(-np.abs(gains[pairs[0]] - gains[pairs[1]]), _KEPT)[:, :_KEPT]
    one, other = (np.take_along_axis(rows, widest, axis=1).ravel() for rows in pairs)
    ordered = gains[one] > gains[other]
    return np.where(ordered, one, other), np.where(ordered, other, one)
