"""Counts the bitext's links into the arrays behind the native Lexicon."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NULL = 0


class LinkCounts(NamedTuple):
    """A sparse matrix with a row per source word. Marginals alternate links and partners."""

    row_starts: NDArray[np.int64]
    targets: NDArray[np.int32]
    counts: NDArray[np.int32]
    source_marginals: NDArray[np.int32]
    target_marginals: NDArray[np.int32]


class LinkCounter:
    def __init__(self) -> None:
        self._pairs = array("q")

    def add(
        self, source: Sequence[int], target: Sequence[int], links: Sequence[tuple[int, int]]
    ) -> None:
        linked_source, linked_target = {i for i, _ in links}, {j for _, j in links}
        pairs = [(source[i], target[j]) for i, j in links]
        pairs += [(word, NULL) for i, word in enumerate(source) if i not in linked_source]
        pairs += [(NULL, word) for j, word in enumerate(target) if j not in linked_target]
        self._pairs.extend(f << 32 | e for f, e in pairs)

    def build(self) -> LinkCounts:
        pairs, counts = np.unique(np.asarray(self._pairs, np.int64), return_counts=True)
        sources, targets = np.divmod(pairs, 1 << 32)

        def marginals(words: NDArray[np.int64]) -> NDArray[np.int32]:
            columns = np.bincount(words, counts), np.bincount(words)
            return np.column_stack(columns).ravel().astype(np.int32)

        return LinkCounts(
            np.concatenate([[0], np.bincount(sources).cumsum()]).astype(np.int64),
            targets.astype(np.int32),
            counts.astype(np.int32),
            marginals(sources),
            marginals(targets),
        )
