"""Tables of post-edits with the effort that each took."""

import math
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from redraft.formats.file import File
from redraft.formats.memories.columns import HEADER_DEPTH, trim
from redraft.formats.memories.delimited import find_separator, read_rows

_GROUPED = re.compile(r"\d{1,3}(,\d{3})+(\.\d+)?")
_SYNONYMS = {"post-edit": "target", "postedit": "target"}
_HEADERLESS = (
    *("document", "source", "target", "mt", "reference"),
    *("translator", "milliseconds", "keystrokes"),
)


class EffortRow(NamedTuple):
    mt: str
    target: str
    amount: float | None  # None where it is not known.
    translator: str


def read_efforts(file: File, measure: str) -> Iterator[EffortRow]:
    """The rows of a CSV or TSV file. `measure` is seconds, keystrokes or rating."""
    rows = (row for row in read_rows(file, find_separator(file)) if trim(row[1]))
    head = list(islice(rows, HEADER_DEPTH))
    start, names = _find_header([cells for _, cells in head])
    column = "milliseconds" if measure == "seconds" and "milliseconds" in names else measure
    if column not in names:
        raise file.error(f"needs a header row that names the columns mt, target and {measure}")

    for line, cells in chain(head[start:], rows):
        if len(trim(cells)) > len(names):
            raise file.error(f"{len(cells)} cells under {len(names)} columns", line)
        cell = dict.fromkeys(names, "") | dict(zip(names, map(str.strip, cells), strict=False))
        amount = None if cell[column] in ("", "-") else _number(file, line, column, cell[column])
        yield EffortRow(cell["mt"], cell["target"], amount, cell.get("translator", ""))


def _find_header(head: list[list[str]]) -> tuple[int, list[str]]:
    """How many rows come before the data, and the names of the columns, if any are known."""
    for index, cells in enumerate(head):
        names = [cell.strip().casefold() for cell in trim(cells)]
        names = [_SYNONYMS.get(name, name) for name in names]
        if "mt" in names and "target" in names:
            return index + 1, names
    return 0, list(_HEADERLESS) if head and len(trim(head[0])) == len(_HEADERLESS) else []


def _number(file: File, line: int, column: str, text: str) -> float:
    # In a count, a comma groups thousands. Elsewhere it is a decimal comma, unless a point follows.
    groups = column in ("milliseconds", "keystrokes") or "." in text.rpartition(",")[2]
    plain = text.replace(",", "") if groups and _GROUPED.fullmatch(text) else text.replace(",", ".")
    try:
        number = float(plain)
    except ValueError:
        number = math.nan
    low, high = (1, 4) if column == "rating" else (0, 10**9)
    if not low <= number <= high:
        raise file.error(f"{column} must be a number from {low} to {high:,}, not {text!r}", line)
    return number / 1000 if column == "milliseconds" else number
