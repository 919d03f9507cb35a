"""Builds the arrays behind the native Bitext: aligned tokens and their suffix array."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from redraft.native._native import pack_pair


class BitextArrays(NamedTuple):
    tokens: NDArray[np.int64]  # Packed as in aligned_token.hh.
    suffixes: NDArray[np.uint32]  # Positions of source tokens, in the order of what follows them.
    pair_starts: NDArray[np.uint32]

    def pair(self, n: int) -> tuple[list[int], list[int]]:
        """The words of its source and of its target."""
        start, *end = self.pair_starts[n : n + 2].tolist()
        words = self.tokens[start : end[0] if end else None].view(np.int32)[::2].tolist()
        boundary = words.index(0)
        return words[:boundary], words[boundary + 1 : -1]

    def links(self, n: int) -> set[tuple[int, int]]:
        """The first and the last of each word, which is all that is kept of them."""
        start, (source, target) = int(self.pair_starts[n]), self.pair(n)
        offset = len(source) + 1
        reaches = self.tokens[start : start + offset + len(target)].view(np.int16).reshape(-1, 4)
        ends = (
            sorted([at, at + reach])
            for at, (first, last) in enumerate(reaches[:, 2:].tolist())
            if first <= last
            for reach in (first, last)
        )
        return {(i, j - offset) for i, j in ends}


class BitextBuilder:
    def __init__(self) -> None:
        self._tokens = array("q", pack_pair([], [], []))  # So that no scan runs off the front.
        self._sources = array("i")  # Each ends in a boundary.
        self._positions = array("I")  # Where each item of _sources is in _tokens.
        self._pair_starts = array("I")

    def add(
        self, source: Sequence[int], target: Sequence[int], links: Sequence[tuple[int, int]]
    ) -> None:
        start = len(self._tokens)
        self._tokens.frombytes(pack_pair(source, target, links))
        self._sources.extend([*source, 0])
        self._positions.extend(range(start, start + len(source) + 1))
        self._pair_starts.append(start)

    def build(self) -> BitextArrays:
        order = np.zeros(0, np.int64)
        if self._sources:
            from pydivsufsort import divsufsort  # Serving does without it.

            order = divsufsort(np.array(self._sources, np.int32))
        words_only = order[len(self._pair_starts) :]  # Boundaries sort first.
        return BitextArrays(
            np.asarray(self._tokens, np.int64),
            np.asarray(self._positions, np.uint32)[words_only],
            np.asarray(self._pair_starts, np.uint32),
        )
