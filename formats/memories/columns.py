"""Where a table starts, and which of its columns hold what."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from redraft.formats.file import File
from redraft.formats.languages import Languages, matches, subtags
from redraft.formats.memories.delimited import Row
from redraft.formats.unit import PROPERTIES
from redraft.text.languages import CLOSED_CLASS

Purpose = Literal["memory", "glossary", "stream"]

SAMPLE = 500  # Rows by which a table is judged.
HEADER_DEPTH = 12  # Rows in which a header is looked for, below any title.
_ROLES = {
    **dict.fromkeys(("source", "src", "original", "msgid", "quelle", "quelltext"), "source"),
    **dict.fromkeys(
        ("target", "tgt", "trg", "translation", "msgstr", "ziel", "zieltext"), "target"
    ),
}
_FILLERS = {"text", "term", "terms", "segment", "sentence", "string"}


@dataclass(frozen=True, slots=True)
class Layout:
    start: int  # How many rows come before the data.
    width: int
    columns: dict[str, int]  # By the field of `Unit` that each fills.
    headed: bool = False

    @property
    def last_text(self) -> int:
        return max(self.columns["source"], self.columns["target"])


def find_layout(file: File, rows: Sequence[Row], languages: Languages, purpose: Purpose) -> Layout:
    """Judge by a table's first rows."""
    table = [trim(cells) for _, cells in rows]
    first = next((index for index, cells in enumerate(table) if len(cells) > 1), None)
    if first is None:
        line = next(number for number, cells in rows if trim(cells))
        raise file.error(
            "found one column; put a tab between source and target, or give two line-aligned "
            f"files named like corpus.{languages.source} and corpus.{languages.target}",
            line,
        )
    for index in range(first, min(first + HEADER_DEPTH, len(table))):
        if columns := _read_header(file, table[index], languages, strict=index == first):
            return Layout(index + 1, len(table[index]), columns, headed=True)

    start = _below_title(rows, first)
    widths = Counter(len(cells) for cells in table[start:] if len(cells) > 1)
    width = widths.most_common(1)[0][0]
    full = [cells for cells in table[start:] if len(cells) == width]
    texts = list(zip(*full, strict=True))
    before = _columns_before_source(texts, purpose)
    if before is None:
        raise file.error(
            f"cannot tell which of {width} columns to read; add a header row that names "
            f"source and target, or {languages.source} and {languages.target}",
            rows[first][0],
        )
    reverse = _runs_backwards(texts[before], texts[before + 1], languages)
    columns = {"source": before + reverse, "target": before + 1 - reverse}
    return Layout(start, width, columns | ({"document": 0} if before else {}))


def trim(cells: list[str]) -> list[str]:
    """A row without the empty cells at its end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _read_header(
    file: File, cells: list[str], languages: Languages, *, strict: bool
) -> dict[str, int] | None:
    columns: dict[str, int] = {}
    codes: dict[str, int] = {}
    for index, cell in enumerate(cells):
        name, code = _read_heading(cell, languages)
        if name:
            columns.setdefault(name, index)
        if code:
            codes.setdefault(code, index)

    probe = Languages(languages.source, languages.target)
    if pair := probe.pick(codes):
        probe.check(file)
        return columns | {"source": codes[pair[0]], "target": codes[pair[1]]}
    has_roles = "source" in columns and "target" in columns
    if len({subtags(code)[0] for code in codes}) > 1 and (strict or has_roles):
        ours = any(matches(c, w) for c in codes for w in (languages.source, languages.target))
        if ours or has_roles or len(codes) == len(cells):
            probe.check(file)  # A header, but of other languages.
    return columns if has_roles else None


def _read_heading(cell: str, languages: Languages) -> tuple[str | None, str | None]:
    """The field and the language that a heading names: `Source text (en-US)` has both."""
    heading = " ".join(cell.split())
    if heading.lower() in ("source_lang", "target_lang", *PROPERTIES):
        return heading.lower(), None
    if code := languages.named(heading):
        return None, code
    words = [word for word in re.split(r"[\s_():]+", heading) if word]
    role = next((_ROLES[word.lower()] for word in words if word.lower() in _ROLES), None)
    rest = [word for word in words if word.lower() not in _ROLES.keys() | _FILLERS]
    if not rest:
        return role or ("source" if heading.lower() == "term" else None), None
    code = languages.named("_".join(rest)) if len(rest) < len(words) else None
    return (role, code) if code else (None, None)


def _below_title(rows: Sequence[Row], first: int) -> int:
    """Where a table without a header starts, given its first row of several cells."""
    # A title has no separator, or stands apart. Any other short row is a pair with a side missing.
    return max(
        (i + 1 for i in range(first) if len(rows[i][1]) < 2 or not trim(rows[i][1])), default=0
    )


def _columns_before_source(columns: Sequence[Sequence[str]], purpose: Purpose) -> int | None:
    if len(columns) == 2:
        return 0
    if purpose == "glossary":  # A number or nothing may come first, and comments may follow.
        return int(not any(char.isalpha() for cell in columns[0] for char in cell))
    if purpose == "stream" or _labels(columns[0]):
        return 1
    return 0 if all(map(_labels, columns[2:])) else None


def _runs_backwards(first: Sequence[str], second: Sequence[str], languages: Languages) -> bool:
    """Whether function words leave no doubt that the target language comes first."""
    source, target = (
        CLOSED_CLASS.get(subtags(code)[0], frozenset())
        for code in (languages.source, languages.target)
    )

    def cells_with(words: frozenset[str], column: Sequence[str]) -> int:
        telling = {word for word in words if len(word) > 2}
        return sum(not telling.isdisjoint(cell.lower().split()) for cell in column)

    forwards = cells_with(source - target, first) + cells_with(target - source, second)
    backwards = cells_with(source - target, second) + cells_with(target - source, first)
    return backwards > max(4 * forwards, len(first) / 4, 3)


def _labels(column: Sequence[str]) -> bool:
    """Whether cells look like names of documents, ids or scores rather than like text."""
    repeats = len(set(column)) <= len(column) / 2
    return repeats or all(" " not in cell.strip() and re.search(r"\d", cell) for cell in column)
