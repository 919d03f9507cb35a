"""Excel workbooks: every visible sheet that holds a table of the language pair."""

import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from redraft.formats.documents.office.cells import decode
from redraft.formats.file import ChoiceError, File
from redraft.formats.languages import Languages
from redraft.formats.limits import TooLargeError, check_unpacked
from redraft.formats.memories.columns import SAMPLE, find_layout, trim
from redraft.formats.memories.delimited import Row
from redraft.formats.memories.table import read_table
from redraft.formats.reading import Reading
from redraft.formats.unit import Unit
from redraft.text.errors import InputError

_NEAR = 256  # The columns that keep their numbers. Those in use beyond them are moved up.
_MOST_FAR = 256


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
            parts = zipfile.ZipFile(stream).infolist()
            check_unpacked(file.name, sum(part.file_size for part in parts))
            workbook = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            sheets = {sheet.title: _rows(sheet) for sheet in visible}
        except TooLargeError:
            raise
        except Exception as error:  # openpyxl lets through whatever a damaged part raises.
            cause = " ".join(str(error).split())
            raise file.error(f"is not a readable Excel workbook ({cause})") from None
    return {
        replace(file, name=f"{file.name}, sheet {title}"): rows
        for title, rows in sheets.items()
        if rows
    }


def _rows(sheet: Any) -> list[Row]:
    """Those that are not empty, without the gap before a cell that lies far to the right."""
    rows = [(number, cells) for number, cells in _cells(sheet) if cells]
    used = {column for _, cells in rows for column in cells}
    far = sorted(column for column in used if column > _NEAR)
    if len(far) > _MOST_FAR:
        raise ValueError(f"sheet {sheet.title} has text in {len(used):,} columns: delete some")
    columns = [*range(1, max(used.difference(far), default=0) + 1), *far]
    return [(number, trim([cells.get(n, "") for n in columns])) for number, cells in rows]


def _cells(sheet: Any) -> Iterator[tuple[int, dict[int, str]]]:
    """Each row's texts by column. `iter_rows` would make a cell for every gap between them."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    dates = {"date_formats": book._date_formats, "timedelta_formats": book._timedelta_formats}
    with sheet._get_source() as source:
        parser = WorkSheetParser(source, sheet._shared_strings, True, book.epoch, **dates)
        for number, cells in parser.parse():
            texts = ((cell["column"], _text(cell)) for cell in cells)
            yield number, {column: text for column, text in texts if text.strip()}


def _text(cell: dict[str, Any]) -> str:
    """An error, such as the `#N/A` of a lookup that found nothing, is no text."""
    if cell["value"] is None or cell["data_type"] == "e":
        return ""
    return decode(str(cell["value"]).replace("_x000D_", ""))  # Excel's spelling of CR.
