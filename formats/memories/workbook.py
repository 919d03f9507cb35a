"""Excel workbooks: every visible sheet that holds a table of the language pair."""

import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from redraft.formats.file import ChoiceError, File
from redraft.formats.languages import Languages
from redraft.formats.memories.columns import SAMPLE, find_layout, trim
from redraft.formats.memories.delimited import Row
from redraft.formats.memories.table import read_table
from redraft.formats.reading import Reading
from redraft.formats.unit import Unit
from redraft.text.errors import InputError

UNPACKED_LIMIT = 1 << 29  # Bytes. A workbook is held in memory, and packs a thousand to one.


def read_workbook(file: File, languages: Languages, reading: Reading) -> Iterator[Unit]:
    sheets = _read_sheets(file)
    layouts, refusals = {}, []
    for sheet, rows in sheets.items():
        try:
            layouts[sheet] = find_layout(sheet, rows[:SAMPLE], languages, reading)
        except InputError as refusal:  # A cover page, or another language's sheet.
            refusals.append(refusal)
    if refusals and not layouts:
        raise refusals[0]
    # Beside a sheet that names its columns, one that does not is most likely notes.
    tables = [sheet for sheet, layout in layouts.items() if layout.headings]
    if not tables and (doubts := [r for r in refusals if isinstance(r, ChoiceError)]):
        raise doubts[0]
    tables = tables or list(layouts)
    for sheet, rows in sheets.items():
        if sheet in tables:
            yield from read_table(sheet, iter(rows), languages, reading)
        else:
            reading.skipped["on a sheet without the pair"] += sum(bool(cells) for _, cells in rows)


def _read_sheets(file: File) -> dict[File, list[Row]]:
    """The rows of each sheet that has any, under a name for messages."""
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    with file.open() as stream, warnings.catch_warnings(action="ignore"):
        try:
            if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > UNPACKED_LIMIT:
                raise ValueError(f"it unpacks to over {UNPACKED_LIMIT >> 20} MiB: save it as CSV")
            workbook = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            sheets = {sheet.title: _rows(sheet) for sheet in visible}
        except Exception as error:  # openpyxl lets through whatever a damaged part raises.
            cause = " ".join(str(error).split())
            raise file.error(f"is not a readable Excel workbook ({cause})") from None
    return {
        replace(file, name=f"{file.name}, sheet {title}"): rows
        for title, rows in sheets.items()
        if rows
    }


def _rows(sheet: Any) -> list[Row]:
    """From the first that is not empty."""
    sheet.reset_dimensions()  # Some writers state them wrongly.
    cells = (trim([_text(value) for value in row]) for row in sheet.iter_rows(values_only=True))
    return list(dropwhile(lambda row: not row[1], enumerate(cells, 1)))


def _text(value: object) -> str:
    return "" if value is None else str(value).replace("_x000D_", "")  # Excel's spelling of CR.
