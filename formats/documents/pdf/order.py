"""The order in which a page's paragraphs are read.

The page is cut in two along a gap that runs right across it, and so is each half. A table and two
columns of text both leave gaps in either direction. There the order of drawing decides.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from redraft.formats.documents.pdf.blocks import Block, is_prose


class _Cut(NamedTuple):
    as_drawn: bool  # Whether all of the first half is drawn before the second.
    parts_columns: bool
    width: float
    halves: tuple[list[Block], list[Block]]


def in_reading_order(blocks: list[Block], *, leftward: bool) -> Iterator[Block]:
    def across(block: Block) -> tuple[float, float]:
        return (-block.right, -block.left) if leftward else (block.left, block.right)

    waiting = [blocks]
    while waiting:
        part = waiting.pop()
        columns = [
            it._replace(parts_columns=all(map(_has_prose, it.halves))) for it in _cuts(part, across)
        ]
        cuts = [*_cuts(part, lambda block: (block.top, block.bottom)), *columns]
        if cuts:
            waiting += reversed(max(cuts, key=lambda cut: cut[:3]).halves)
        else:
            yield from sorted(part, key=_drawn)


def _cuts(blocks: list[Block], extent: Callable[[Block], tuple[float, float]]) -> Iterator[_Cut]:
    blocks = sorted(blocks, key=extent)
    reach, drawn = float("-inf"), [_drawn(block) for block in blocks]
    for at, (start, end) in enumerate(map(extent, blocks)):
        if at and start > reach:
            halves = blocks[:at], blocks[at:]
            yield _Cut(max(drawn[:at]) < min(drawn[at:]), False, start - reach, halves)
        reach = max(reach, end)


def _drawn(block: Block) -> int:
    return block.lines[0].drawn


def _has_prose(blocks: Sequence[Block]) -> bool:
    return any(len(block.lines) > 1 and is_prose(block.lines[0]) for block in blocks)
