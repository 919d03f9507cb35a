"""Excel workbooks: every visible sheet that holds a table of the language pair."""

import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from redraft.formats.columns import Purpose, trim
from redraft.formats.delimited import Row
from redraft.formats.file import File
from redraft.formats.languages import Languages
from redraft.formats.table import read_table
from redraft.formats.unit import Unit
from redraft.text.errors import InputError


def read_workbook(
    file: File, languages: Languages, skipped: Counter[str], purpose: Purpose
) -> Iterator[Unit]:
    sheets = _read_sheets(file)
    refusals = []
    for title, rows in sheets.items():
        sheet = replace(file, name=f"{file.name}, sheet {title}")
        try:
            yield from read_table(sheet, iter(rows), languages, skipped, purpose)
        except InputError as refusal:  # A cover page, or another language's sheet.
            refusals.append(refusal)
            skipped["on a sheet without the pair"] += sum(bool(cells) for _, cells in rows)
    if refusals and len(refusals) == len(sheets):
        raise refusals[0]


def _read_sheets(file: File) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    with file.open() as stream, warnings.catch_warnings(action="ignore"):
        try:
            workbook = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            sheets = {sheet.title: _rows(sheet) for sheet in visible}
        except Exception as error:  # openpyxl lets whatever a damaged part raises through.
            raise file.error(f"is not a readable Excel workbook ({error})") from None
    return {title: rows for title, rows in sheets.items() if any(cells for _, cells in rows)}


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # Some writers state them wrongly.
    rows = sheet.iter_rows(values_only=True)
    return [(number, trim([_text(value) for value in row])) for number, row in enumerate(rows, 1)]


def _text(value: object) -> str:
    return "" if value is None else str(value).replace("_x000D_", "")  # Excel's spelling of CR.
