"""A translated spreadsheet computes what it did."""

import io
import shutil
import subprocess

import openpyxl
import pytest
from openpyxl.worksheet.datavalidation import DataValidation

from redraft.formats.documents.identity import find_again
from redraft.formats.documents.segment import Edit
from tests.formats.documents.translating import opened, sources, translated

FORMULAS = {
    '=SUMIF(A1:A6,"Yes",B1:B6)': "40",
    '=SUMIF(A1:A6,"<>no",B1:B6)': "1150",
    '=SUMIF(A1:A6,"Late*",B1:B6)': "100",
    '=SUMPRODUCT(ISNUMBER(SEARCH("paid",A1:A6))*B1:B6)': "1000",
    "=SUMIF(A1:A6,A6,B1:B6)": "10",
}


def workbook(validation=None):
    book = openpyxl.Workbook()
    texts = ["Yes", "No", "YES", "Late again", "Not paid yet", "Other"]
    for row in zip(texts, [10, 20, 30, 100, 1000, 10], strict=True):
        book.active.append(row)
    for number, formula in enumerate(FORMULAS, 1):
        book.active.cell(number, 3, formula)
    if validation:
        validation.add("A1")
        book.active.add_data_validation(validation)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_only_texts_that_no_formula_names_are_offered():
    assert sources("a.xlsx", workbook()) == ["Other"]
    assert sources("a.xlsx", workbook(DataValidation("list", '"This,Other"'))) == []


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice Calc")
def test_libreoffice_gets_the_same_sums(tmp_path):
    def convert(kind, *names):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", kind, *names]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    (tmp_path / "a.xlsx").write_bytes(workbook())
    convert("ods", "a.xlsx")
    for old, new in (("a.xlsx", "b.xlsx"), ("a.ods", "c.ods")):
        (tmp_path / new).write_bytes(translated(old, (tmp_path / old).read_bytes(), "Anders"))
    convert("csv", "b.xlsx", "c.ods")
    for name in ("b.csv", "c.csv"):
        rows = [line.split(",") for line in (tmp_path / name).read_text().splitlines()]
        assert [row[2] for row in rows[:5]] == list(FORMULAS.values())
        assert [row[0] for row in rows] == [
            "Yes",
            "No",
            "YES",
            "Late again",
            "Not paid yet",
            "Anders",
        ]


def test_the_help_on_a_cell_stays_within_excel_s_limits():
    data = workbook(DataValidation(promptTitle="Title", prompt="One._x000a_Two."))
    notes = {segment.source: segment.note for segment in opened("a.xlsx", data).segments}
    assert notes["Title"] == "Help on a cell\nAt most 32 characters"
    written = openpyxl.load_workbook(io.BytesIO(translated("a.xlsx", data, "x" * 40)))
    [help] = written.active.data_validations.dataValidation
    assert (help.promptTitle, help.prompt) == ("x" * 31 + "…", f"{'x' * 40}_x000a_{'x' * 40}")


def test_earlier_work_on_a_named_text_is_found_but_not_written():
    book = openpyxl.load_workbook(io.BytesIO(workbook()))
    book.active.delete_cols(3)
    book.save(plain := io.BytesIO())
    earlier, document = opened("a.xlsx", plain.getvalue()).segments, opened("a.xlsx", workbook())
    found = find_again(document, earlier)
    assert (len(found.indexes), found.lost) == (6, [])
    written = document.write({index: Edit("x") for index in found.indexes.values()})
    sheet = openpyxl.load_workbook(io.BytesIO(written)).active
    assert (sheet["A1"].value, sheet["A6"].value) == ("Yes", "x")
