"""What tuning and scoring need of a translation metric."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Every metric's statistics begin with these two, in a unit of its own choice.
HYPOTHESIS_LENGTH, REFERENCE_LENGTH = 0, 1


class Metric(Protocol):
    """A score computed from statistics that add up over the segments of a corpus.

    Higher is always better, so a metric of cost, such as TER, scores below zero.
    """

    name: str
    signature: str  # The settings, without which two scores cannot be compared.

    def statistics(self, hypothesis: str, reference: str) -> Floats:
        """One segment's statistics. Calls in a row with the same reference prepare it once."""

    def score(self, statistics: Floats) -> Floats:
        """The corpus score of summed statistics, which lie along the last axis."""

    def sentence_score(self, statistics: Floats) -> Floats:
        """The same, smoothed so that it ranks the translations of a single segment."""


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    """Elementwise division in which anything over zero is zero."""
    return np.asarray(numerator / np.where(denominator > 0, denominator, np.inf))
