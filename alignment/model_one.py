"""First links for a bitext of which nothing is known: IBM Model 1 (Brown et al. 1993).

As in fast_align (Dyer et al. 2013), a word prefers a partner near the diagonal.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from redraft.alignment.symmetrize import Link

_ROUNDS = 5
_DIAGONAL_PULL = 4
_SMOOTHING = 0.5  # Added to a word's count, so that a rare one does not explain its whole sentence.
_UNLINKED = 1e-5  # The weight of having no partner.


def first_links(
    source: Sequence[Sequence[int]], target: Sequence[Sequence[int]]
) -> Iterator[list[Link]]:
    """For each pair, the links on which both directions agree. Its memory grows with n × m."""
    rows, columns = (np.array(list(map(len, side))) for side in (source, target))
    ends = np.cumsum(rows * columns)
    # A cell is one source word with one target word of the same pair.
    pair = np.repeat(np.arange(len(rows)), rows * columns)
    i, j = np.divmod(np.arange(len(pair)) - (ends - rows * columns)[pair], columns[pair])
    tokens = (np.cumsum(rows) - rows)[pair] + i, (np.cumsum(columns) - columns)[pair] + j
    f, e = (
        np.concatenate(side).astype(np.int64)[at]
        for side, at in zip((source, target), tokens, strict=True)
    )
    kinds, cells = np.unique(f << 32 | e, return_inverse=True)
    prior = np.exp(-_DIAGONAL_PULL * np.abs((i + 0.5) / rows[pair] - (j + 0.5) / columns[pair]))
    forward = _posteriors(cells, kinds >> 32, tokens[1], prior)
    backward = _posteriors(cells, kinds & 0xFFFFFFFF, tokens[0], prior)
    kept = np.flatnonzero(forward * backward > 0.2)
    for own in np.split(kept, np.searchsorted(kept, ends[:-1])):
        yield list(zip(i[own].tolist(), j[own].tolist(), strict=True))


def _posteriors(
    cells: NDArray[np.intp],
    given: NDArray[np.int64],
    chooser: NDArray[np.intp],
    prior: NDArray[np.float64],
) -> NDArray[np.float64]:
    """Of each cell, by expectation maximisation.

    Args:
        cells: Which pair of words each cell is.
        given: For each pair of words, the one that the other is conditioned on.
        chooser: For each cell, the token that picks one partner among its cells.
        prior: Each cell's weight by position.
    """
    table, shares = np.ones(len(given)), prior
    for _ in range(_ROUNDS):
        shares = prior * table[cells]
        shares /= np.bincount(chooser, shares)[chooser] + _UNLINKED
        counts = np.bincount(cells, shares)
        table = counts / (np.bincount(given, counts)[given] + _SMOOTHING)
    return shares
