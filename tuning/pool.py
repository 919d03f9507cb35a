"""The k-best lists that tuning gathers over its passes."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from redraft.tuning.metric import Floats


@dataclass(slots=True)
class Candidates:
    """The distinct hypotheses seen for one segment, a row each."""

    group: Hashable
    features: NDArray[np.float32]
    statistics: Floats


class Pool:
    """Lists by segment. Each group is scored as a corpus, and the objective is their mean."""

    def __init__(self) -> None:
        self._lists: dict[tuple[Hashable, Hashable], Candidates] = {}

    def add(
        self,
        segment: Hashable,
        features: NDArray[np.float32],
        statistics: Floats,
        group: Hashable = None,
    ) -> int:
        """Merges a k-best list into that of the group's segment. Returns how many rows were new."""
        features = np.asarray(features, np.float32)
        statistics = np.asarray(statistics, np.float64)
        if len(features) != len(statistics):
            raise ValueError(f"{len(features)} rows of features, {len(statistics)} of statistics")
        if not (np.isfinite(features).all() and np.isfinite(statistics).all()):
            raise ValueError(f"segment {segment!r} has a value that is not finite")
        if not len(features):
            return 0

        old = self._lists.get((group, segment)) or Candidates(group, features[:0], statistics[:0])
        features = np.concatenate([old.features, features])
        statistics = np.concatenate([old.statistics, statistics])
        first: dict[bytes, int] = {}
        for index, row in enumerate(np.hstack([features, statistics])):
            first.setdefault(row.tobytes(), index)
        distinct = list(first.values())
        self._lists[group, segment] = Candidates(group, features[distinct], statistics[distinct])
        return len(distinct) - len(old.features)

    def __iter__(self) -> Iterator[Candidates]:
        return iter(self._lists.values())

    def __len__(self) -> int:
        """The number of segments."""
        return len(self._lists)
