"""A quote as an Excel workbook, with a sheet for each unit."""

from collections.abc import Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.worksheet import Worksheet

from redraft.formats.xml import UNWRITABLE
from redraft.projects.quote.analysis import BANDS, TITLES, Line, figures, summed, total_hours

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def write_spreadsheet(lines: Sequence[Line]) -> bytes:
    languages = dict.fromkeys(line.target_lang for line in lines)
    totals = [_total(lang, [it for it in lines if it.target_lang == lang]) for lang in languages]
    if len(languages) > 1:
        totals.append(_total("all", lines))
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for unit in ("words", "characters", "segments"):
        sheet = workbook.create_sheet(unit.title())
        sheet.append(["File", "Language", "Total", *TITLES.values()])
        for name, lang, tally, _ in (*lines, *totals):
            counts = figures(tally)[unit]
            sheet.append([UNWRITABLE.sub("", name), lang, *map(counts.get, ("total", *BANDS))])
        _style(sheet, len(lines))
    if total_hours(lines) is not None:
        sheet = workbook.create_sheet("Hours")
        sheet.append(["File", "Language", "Hours"])
        for name, lang, _, hours in (*lines, *totals):
            sheet.append([UNWRITABLE.sub("", name), lang, hours])
        _style(sheet, len(lines), "#,##0.0")
    workbook.save(stream := BytesIO())
    return stream.getvalue()


def _total(lang: str, lines: Sequence[Line]) -> Line:
    return Line("All files", lang, summed(lines), total_hours(lines))


def _style(sheet: Worksheet, files: int, numbers: str = "#,##0") -> None:
    for number, row in enumerate(sheet.iter_rows()):
        for cell in row:
            cell.font = Font(bold=not 0 < number <= files)
        for cell in row[:2]:
            cell.data_type = "s"  # A file named `=1+1` is no formula.
        for cell in row[2:]:
            cell.number_format, cell.alignment = numbers, Alignment(horizontal="right")
    sheet.freeze_panes = "A2"
    for column, width in zip("ABCDEFGHI", [40, *[13] * 8], strict=True):
        sheet.column_dimensions[column].width = width
