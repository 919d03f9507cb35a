"""Breaking a subtitle into as few lines as fit, of about the same length."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from unicodedata import east_asian_width

from redraft.formats.documents.core.runs import Run

LINE_WIDTH = 42  # What the usual style guides allow. A Chinese character counts as two.

_NEVER_FIRST = "、。，．！？：；）」』】ー…"


def wrapped(runs: Sequence[Run]) -> Iterator[Run]:
    """Codes take no room, and the line breaks that the text has stay."""
    shown = "".join(content for content, _ in runs if isinstance(content, str)).replace("\r", "\n")
    breaks = {line.start() + at for line in re.finditer(".+", shown) for at in _breaks(line[0])}
    offset = 0
    for content, pairs in runs:
        if isinstance(content, str):
            characters = enumerate(shown[offset : offset + len(content)], offset)
            offset += len(content)
            content = "".join("\n" + c.strip(" ") if at in breaks else c for at, c in characters)
        yield Run(content, pairs)


def _breaks(line: str) -> list[int]:
    wide = [east_asian_width(character) in "WF" for character in line]
    columns = [0, *accumulate(1 + is_wide for is_wide in wide)]
    places = [
        at
        for at in range(1, len(line))
        if line[at] == " " or (wide[at] and wide[at - 1] and line[at] not in _NEVER_FIRST)
    ]

    def fill(width: int) -> list[int]:
        breaks: list[int] = []
        start = 0
        for place, following in zip(places, [*places[1:], len(line)], strict=False):
            if columns[following] - columns[start] > width:
                breaks.append(place)
                start = place + (line[place] == " ")
        return breaks

    fewest = len(fill(LINE_WIDTH))
    return next(b for b in map(fill, range(LINE_WIDTH + 1)) if len(b) == fewest)
