"""Tables of translations and of terms: CSV, TSV and Excel workbooks."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, dropwhile, islice
from typing import Literal

from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.memories.cells import SENSE_ROLES, TERM_ROLES, join_list, read_standing
from redraft.formats.memories.columns import SAMPLE, Layout, find_layout, trim
from redraft.formats.memories.delimited import EXPORT_HEADER, Row, find_separator, read_rows
from redraft.formats.memories.entries import read_entry
from redraft.formats.memories.grammar import spelled_out
from redraft.formats.reading import Reading
from redraft.formats.unit import OTHER_LANGUAGES, PROPERTIES, WRONG_WIDTH, Unit

# A spreadsheet runs a cell that starts like this, so an export puts an apostrophe before it.
# Apostrophes already there get one more, which lets an import take exactly one away.
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")
_TERM_COLUMNS = (
    *("forbidden", "untranslatable", "variants", "note", "match_case"),
    *("workspace", "id", "changed"),
    *("domain", "sense", "source_synonyms", "gender", "part_of_speech", "enforced"),
)


def read_delimited(file: File, languages: Languages, reading: Reading) -> Iterator[Unit]:
    separator = find_separator(file)
    yield from read_table(file, read_rows(file, separator), languages, reading, separator)


def read_table(
    file: File, rows: Iterator[Row], languages: Languages, reading: Reading, separator: str = ""
) -> Iterator[Unit]:
    head = list(islice(dropwhile(lambda row: not trim(row[1]), rows), SAMPLE))
    if not head:
        return
    layout, skipped = find_layout(file, head, languages, reading), reading.skipped
    reading.columns = reading.columns or layout.describe()
    above = sum(len(trim(cells)) > 1 for _, cells in head[: layout.start]) - bool(layout.headings)
    if above:
        skipped["above the table"] += above
    # A workbook's cells cannot shift, and a glossary may have a comment on some rows.
    ragged = not separator or (reading.purpose == "glossary" and not layout.headings)
    reader = _RowReader(layout, languages, reading)
    for line, row in chain(head[layout.start :], rows):
        cells = trim(row)
        if not cells:
            continue
        if len(cells) > layout.width and not ragged:
            if separator != "\t":
                cause = f"{len(cells)} cells where other rows have {layout.width}"
                raise file.error(f"{cause}; put quotes around text with '{separator}' in it", line)
            skipped[WRONG_WIDTH] += 1
        elif separator and len(row) <= layout.last_text:
            skipped[WRONG_WIDTH] += 1
        elif isinstance(units := reader.read(row, line), str):
            skipped[units] += 1
        else:
            yield from units


def write_table(units: Iterable[Unit], separator: str, *, terms: bool = False) -> Iterator[bytes]:
    header = (*EXPORT_HEADER, *(_TERM_COLUMNS if terms else PROPERTIES))
    buffer = io.StringIO()
    # Readers of CSV, ours too, drop the spaces that open a cell without quotes.
    quoting: Literal[0, 1] = csv.QUOTE_MINIMAL if separator == "\t" else csv.QUOTE_ALL
    writer = csv.writer(buffer, delimiter=separator, quoting=quoting)
    if separator != "\t":
        yield codecs.BOM_UTF8  # Without it, Excel reads a CSV file in the system's code page.
    for row in chain([header], (map(_cells(unit).__getitem__, header) for unit in units)):
        writer.writerow("'" + cell if _FORMULA.match(cell) else cell for cell in row)
        yield (buffer.getvalue().removesuffix("\r\n") + "\n").encode()
        buffer.seek(0)
        buffer.truncate()


def _cells(unit: Unit) -> dict[str, str]:
    flags = {status: unit.status == status for status in ("forbidden", "untranslatable")}
    flags["match_case"] = bool(unit.match_case)
    flags["enforced"] = unit.enforced is not False
    return (
        {name: getattr(unit, name) for name in (*EXPORT_HEADER, "note")}
        | {name: "yes" if flag else "no" for name, flag in flags.items()}
        | {name: spelled_out(getattr(unit, name)) for name in ("gender", "part_of_speech")}
        | {"variants": join_list(unit.variants), "source_synonyms": join_list(unit.synonyms)}
        | {"sense": str(unit.sense), **unit.properties()}
    )


class _RowReader:
    def __init__(self, layout: Layout, languages: Languages, reading: Reading) -> None:
        self._layout, self._languages = layout, languages
        self._code = lru_cache(64)(lambda cell: languages.named(cell) or cell)
        roles = set(layout.columns)
        self._exported = {"source_lang", "target_lang"} <= roles
        self._terms = reading.purpose == "glossary" or not TERM_ROLES.isdisjoint(roles)
        self._is_plain = not self._terms and roles <= {*EXPORT_HEADER, *PROPERTIES, *SENSE_ROLES}

    def read(self, row: list[str], line: int) -> list[Unit] | str:
        """A row's units, or the reason to leave it out."""
        cells = {role: self._cell(row, at) for role, at in self._layout.columns.items()}
        unit = Unit(cells["source"], cells["target"], line=line, term=self._terms)
        reverse = False
        if self._exported:
            codes = self._code(cells["source_lang"]), self._code(cells["target_lang"])
            if not (pair := self._languages.pick(codes)):
                return OTHER_LANGUAGES
            reverse = pair[0] != codes[0]
        else:
            unit.extra = tuple(row[self._layout.last_text + 1 :])
            cells |= {"id": "", "workspace": ""}  # They are another tool's.
        unit.describe(cells, reverse=reverse)
        notes = filter(None, (self._cell(row, at) for at in self._layout.notes))
        units = [unit] if self._is_plain else read_standing(unit, cells, "\n".join(notes))
        if reverse and unit.status == "forbidden":
            return "forbidden in the other direction"
        if reverse:
            unit.source, unit.target = unit.target, unit.source
            unit.variants, unit.synonyms = unit.synonyms, unit.variants
            unit.match_case, unit.gender, unit.sense = None, "", 0
        if self._terms and not self._exported and not isinstance(units, str):
            return [term for listed in units for term in read_entry(listed)]
        return units

    def _cell(self, row: list[str], at: int) -> str:
        text = row[at] if at < len(row) else ""
        if not self._exported:
            return text.strip(" ")  # Spaces around a cell are slips that no spreadsheet shows.
        return text.removeprefix("'") if _FORMULA.match(text) else text
