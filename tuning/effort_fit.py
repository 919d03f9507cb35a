"""Fitting the effort metric to editing times, keystrokes or ratings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from redraft.text.errors import InputError
from redraft.tuning.lbfgs import minimize
from redraft.tuning.metric import Floats
from redraft.tuning.metrics.effort import WORDS, WORK, Effort, Measure, count_work

MIN_OBSERVATIONS = 30
_OUTLIER = 0.5  # An error in log effort beyond this counts linearly: it may be a coffee break.
_PRIOR = 0.25  # How firmly each log cost and each translator's log pace is held.


class Observation(NamedTuple):
    """What one translator spent on turning `mt` into `target`."""

    mt: str
    target: str
    amount: float
    translator: str = ""


def fit_effort(observations: Sequence[Observation], measure: Measure) -> Effort:
    """Regresses log effort on the log of the total cost, since errors in time are multiplicative.

    Each translator has a pace of their own, so a slow one who got the worse drafts does not make
    edits look dear. The costs are those at the average pace.
    """
    if len(observations) < MIN_OBSERVATIONS:
        raise InputError(
            f"found {len(observations)} post-edits with both mt and {measure}; "
            f"a fit needs at least {MIN_OBSERVATIONS}"
        )
    work = np.array([count_work(seen.mt, seen.target) for seen in observations])
    amounts = np.array([seen.amount for seen in observations], np.float64)
    if not amounts.any():
        raise InputError(f"every post-edit has 0 {measure}; fit another measure")
    if not work[:, WORDS + 1 :].any():
        raise InputError("every post-edit equals its mt, so there are no edits to find the cost of")
    if measure == "rating":
        amounts *= work[:, WORDS]  # A rating is a rate already, where the others are totals.
    _, translator = np.unique([seen.translator for seen in observations], return_inverse=True)

    # Until the data says otherwise, each kind of work takes an equal share of the effort.
    typical = np.median(amounts[amounts > 0])
    prior = typical / len(WORK) / np.maximum(work.mean(axis=0), 1)
    floor = typical / 20  # Keeps the logarithm of no keystrokes finite.

    def loss(logs: Floats) -> tuple[float, Floats]:
        costs, pace = prior * np.exp(logs[: len(WORK)]), np.exp(logs[len(WORK) :])[translator]
        predicted = pace * (work @ costs)
        errors = np.log((predicted + floor) / (amounts + floor))
        softened = np.hypot(errors, _OUTLIER)  # The pseudo-Huber loss.
        slopes = errors / softened / (predicted + floor)
        by_cost, by_pace = (
            costs * (slopes * pace @ work),
            np.bincount(translator, slopes * predicted),
        )
        value = softened.sum() + _PRIOR * logs @ logs / 2
        return float(value), np.concatenate([by_cost, by_pace]) + _PRIOR * logs

    size = len(WORK) + translator.max() + 1
    logs = minimize(loss, np.zeros(size))
    costs = prior * np.exp(logs[: len(WORK)] + logs[len(WORK) :][translator].mean())
    return Effort(measure, {kind: float(f"{c:.4g}") for kind, c in zip(WORK, costs, strict=True)})
