"""Tables of translations: CSV, TSV and Excel workbooks."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import Literal

from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.memories.columns import SAMPLE, Layout, Purpose, find_layout, trim
from redraft.formats.memories.delimited import EXPORT_HEADER, Row, find_separator, read_rows
from redraft.formats.unit import OTHER_LANGUAGES, PROPERTIES, WRONG_WIDTH, Unit

# A spreadsheet runs a cell that starts like this, so an export puts an apostrophe before it.
# Apostrophes already there get one more, which lets an import take exactly one away.
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")


def read_delimited(
    file: File, languages: Languages, skipped: Counter[str], purpose: Purpose
) -> Iterator[Unit]:
    separator = find_separator(file)
    yield from read_table(file, read_rows(file, separator), languages, skipped, purpose, separator)


def read_table(
    file: File,
    rows: Iterator[Row],
    languages: Languages,
    skipped: Counter[str],
    purpose: Purpose,
    separator: str = "",
) -> Iterator[Unit]:
    head = list(islice(dropwhile(lambda row: not trim(row[1]), rows), SAMPLE))
    if not head:
        return
    layout = find_layout(file, head, languages, purpose)
    if above := sum(len(trim(cells)) > 1 for _, cells in head[: layout.start]) - layout.headed:
        skipped["above the table"] += above
    exported = "source_lang" in layout.columns and "target_lang" in layout.columns
    # A workbook's cells cannot shift, and a glossary may have a comment on some rows.
    ragged = not separator or (purpose == "glossary" and not layout.headed)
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
        elif not exported:
            yield _foreign_unit(row, layout, line)
        elif unit := _exported_unit(row, layout, line, languages):
            yield unit
        else:
            skipped[OTHER_LANGUAGES] += 1


def write_table(units: Iterable[Unit], separator: str) -> Iterator[bytes]:
    fields = (*EXPORT_HEADER, *PROPERTIES)
    buffer = io.StringIO()
    # Readers of CSV, ours too, drop the spaces that open a cell without quotes.
    quoting: Literal[0, 1] = csv.QUOTE_MINIMAL if separator == "\t" else csv.QUOTE_ALL
    writer = csv.writer(buffer, delimiter=separator, quoting=quoting)
    for row in chain([fields], ([getattr(unit, name) for name in fields] for unit in units)):
        writer.writerow("'" + cell if _FORMULA.match(cell) else cell for cell in row)
        yield (buffer.getvalue().removesuffix("\r\n") + "\n").encode()
        buffer.seek(0)
        buffer.truncate()


def _foreign_unit(row: list[str], layout: Layout, line: int) -> Unit:
    # Spaces around a cell are slips that a spreadsheet does not show.
    cell = {name: row[at].strip(" ") for name, at in layout.columns.items() if at < len(row)}
    return Unit(
        cell.get("source", ""),
        cell.get("target", ""),
        document=cell.get("document", ""),
        translator=cell.get("translator", ""),
        domain=cell.get("domain", ""),
        line=line,
        extra=tuple(row[layout.last_text + 1 :]),
    )


def _exported_unit(row: list[str], layout: Layout, line: int, languages: Languages) -> Unit | None:
    cell = dict.fromkeys((*EXPORT_HEADER, *PROPERTIES), "")
    for name, at in layout.columns.items():
        text = row[at] if at < len(row) else ""
        cell[name] = text.removeprefix("'") if _FORMULA.match(text) else text
    texts = {cell["source_lang"]: cell["source"], cell["target_lang"]: cell["target"]}
    if not (pair := languages.pick(texts)):
        return None
    unit = Unit(texts[pair[0]], texts[pair[1]], line=line)
    unit.describe(cell, reverse=pair[0] != cell["source_lang"])
    return unit
