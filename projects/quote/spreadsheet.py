"""A quote as an Excel workbook, with a sheet for each unit."""

from collections.abc import Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.worksheet import Worksheet

from redraft.formats.xml import UNWRITABLE
from redraft.projects.quote.analysis import BANDS, TITLES, Line, figures, summed

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def write_spreadsheet(lines: Sequence[Line]) -> bytes:
    languages = dict.fromkeys(line.target_lang for line in lines)
    totals = [
        Line("All files", lang, summed(line for line in lines if line.target_lang == lang))
        for lang in languages
    ]
    if len(languages) > 1:
        totals.append(Line("All files", "all", summed(lines)))
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for unit in ("words", "characters", "segments"):
        sheet = workbook.create_sheet(unit.title())
        sheet.append(["File", "Language", "Total", *TITLES.values()])
        for name, lang, tally in (*lines, *totals):
            counts = figures(tally)[unit]
            sheet.append([UNWRITABLE.sub("", name), lang, *map(counts.get, ("total", *BANDS))])
        _style(sheet, len(lines))
    workbook.save(stream := BytesIO())
    return stream.getvalue()


def _style(sheet: Worksheet, files: int) -> None:
    for number, row in enumerate(sheet.iter_rows()):
        for cell in row:
            cell.font = Font(bold=not 0 < number <= files)
        for cell in row[:2]:
            cell.data_type = "s"  # A file named `=1+1` is no formula.
        for cell in row[2:]:
            cell.number_format, cell.alignment = "#,##0", Alignment(horizontal="right")
    sheet.freeze_panes = "A2"
    for column, width in zip("ABCDEFGHI", [40, *[13] * 8], strict=True):
        sheet.column_dimensions[column].width = width
