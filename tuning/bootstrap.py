"""Paired bootstrap resampling (Koehn 2004): how far scores and their differences can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from redraft.tuning.metric import Floats, Metric


@dataclass(frozen=True, slots=True)
class Estimate:
    score: float
    margin: float  # Half the width of the 95% interval.
    p_value: float | None  # Two-sided, that the system is as good as the first; None for the first.


def paired_bootstrap(
    metric: Metric, systems: Sequence[Floats], *, samples: int = 1000, seed: int = 0
) -> list[Estimate]:
    """Each system is its statistics, a row per segment. All get the same resampled segments."""
    statistics = np.stack(systems)
    segments = statistics.shape[1]
    rng = np.random.default_rng(seed)
    draws = (
        np.bincount(rng.integers(segments, size=segments), None, segments) for _ in range(samples)
    )
    resampled = metric.score(np.array([times @ statistics for times in draws]))
    scores = metric.score(statistics.sum(axis=1))
    low, high = np.percentile(resampled, [2.5, 97.5], axis=0)

    # Centred on zero, the resampled differences are what chance alone would give.
    observed = scores - scores[0]
    chance = resampled - resampled[:, :1] - observed
    p_values = (1 + (np.abs(chance) >= np.abs(observed)).sum(axis=0)) / (1 + samples)
    return [
        Estimate(float(score), float(margin), float(p_value) if system else None)
        for system, (score, margin, p_value) in enumerate(
            zip(scores, (high - low) / 2, p_values, strict=True)
        )
    ]
