"""Och's exact line search (2003), over all k-best lists at once.

Along a direction in weight space, each hypothesis's score is a line. A segment's translation
changes only at the corners of the upper envelope of its lines, so the objective is a step function
that can be listed in full.
"""

from typing import NamedTuple

import numpy as np

from redraft.tuning.lists import Indices, Runs
from redraft.tuning.metric import Floats
from redraft.tuning.problem import Problem


class Corners(NamedTuple):
    """At each step, the best hypothesis of one list changes from a row to another."""

    step: Floats
    before: Indices
    after: Indices


def line_search(
    problem: Problem, weights: Floats, direction: Floats, scores: Floats, slopes: Floats
) -> float:
    """The best step in [-1, 1], given every hypothesis's score under weights and direction."""
    lists = problem.lists
    first, corners = upper_envelope(lists, scores, slopes)
    changes = lists.statistics[corners.after] - lists.statistics[corners.before]
    groups = lists.group[np.searchsorted(lists.starts, corners.after, side="right") - 1]

    totals = lists.totals(lists.statistics[first])
    rises = np.zeros(len(changes) + 1)
    for group, total in enumerate(totals):
        own = np.flatnonzero(groups == group)
        running = np.cumsum(np.vstack([total, changes[own]]), axis=0)
        rises[own + 1] = np.diff(problem.metric.score(running))
    plateaus = np.cumsum(rises) / (len(totals) * problem.unit)

    edges = np.concatenate([[-1], corners.step, [1]])
    steps = (edges[:-1] + edges[1:]) / 2
    steps[np.searchsorted(corners.step, 0)] = 0  # On the present plateau, stay put.
    pull = problem.ridge * direction
    costs = steps * (pull @ (weights - problem.prior)) + steps**2 * (pull @ direction) / 2
    # A sliver between two corners is an artefact of rounding.
    values = np.where((np.diff(edges) > 1e-6) | (steps == 0), plateaus - costs, -np.inf)
    return float(steps[np.lexsort((np.abs(steps), -values))[0]])


def upper_envelope(lists: Runs, heights: Floats, slopes: Floats) -> tuple[Indices, Corners]:
    """Each list's best row at step -1, and all corners from there to step 1, in order.

    As in quickhull: where two lines of the envelope cross, either no line is higher and that is a
    corner, or the highest is on the envelope too and splits the interval. The lines that are not
    higher there are out for good, which is nearly all of them in the first round.
    """
    first = left = lists.argmax(heights - slopes)
    right = lists.argmax(heights + slopes)
    rows = np.arange(len(heights))
    interval = np.repeat(np.arange(len(left)), lists.sizes)  # Of each row, in ascending order.
    found = []
    while len(left):
        rise = slopes[right] - slopes[left]
        crossing = (heights[left] - heights[right]) / np.where(rise > 0, rise, np.inf)
        level = np.where(rise > 0, heights[left] + crossing * slopes[left] + 1e-9, np.inf)
        lead = heights[rows] + crossing[interval] * slopes[rows] - level[interval]
        higher = np.flatnonzero(lead > 0)
        rows, lead, sizes = (
            rows[higher],
            lead[higher],
            np.bincount(interval[higher], None, len(left)),
        )
        split = sizes > 0
        corner = ~split & (rise > 0)
        found.append((crossing[corner].clip(-1, 1), left[corner], right[corner]))
        if not split.any():
            break

        runs = Runs(sizes[split])
        middle = rows[runs.argmax(lead)]
        left = np.column_stack([left[split], middle]).ravel()
        right = np.column_stack([middle, right[split]]).ravel()
        steeper = slopes[rows] - runs.repeat(slopes[middle])
        interval = 2 * np.repeat(np.arange(len(middle)), runs.sizes) + (steeper > 0)
        order = np.argsort(interval, kind="stable")
        order = order[steeper[order] != 0]
        rows, interval = rows[order], interval[order]

    step, before, after = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.argsort(step, kind="stable")
    return first, Corners(step[order], before[order], after[order])
