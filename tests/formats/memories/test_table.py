import csv
import gzip
import io
import zipfile

import pytest
from openpyxl import Workbook

from redraft.formats.file import File
from redraft.formats.memories.workbook import _read_sheets
from redraft.text.errors import InputError
from tests.formats.reading import pairs, read

ROWS = [("Good morning", "Guten Morgen"), ('Yes, it is "big"', "Ja; groß"), ("Page 3", "Seite 3")]


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


TABLES = {
    "plain": ROWS,
    "roles": [("Source ", "TARGET"), *ROWS],
    "codes": [("en-US", "de_DE"), *ROWS],
    "names": [("English", "Deutsch"), *ROWS],
    "regions": [("English_United_States", "German (Germany)"), *ROWS],
    "both": [("Source (en)", "Target (de)"), *ROWS],
    "wordy": [("English term", "German translation"), *ROWS],
    "fields": [("source_text", "target_text"), *ROWS],
    "reversed": [("de", "en"), *(row[::-1] for row in ROWS)],
    "reversed-roles": [("Source (de)", "Target (en)"), *(row[::-1] for row in ROWS)],
    "more-columns": [("ID", "fr", "en", "de"), *(("1", "x", *row) for row in ROWS)],
    "title": [("Our memory",), (), *ROWS],
    "padded-title": [("Our memory", ""), ("", ""), *ROWS],
    "details": [("Exported", "2024"), (), ("source", "target"), *ROWS],
    "empty-rows": [ROWS[0], (), ("  ",), *ROWS[1:], ("", "")],
    "trailing-separator": [(*row, "") for row in ROWS],
    "empty-first-column": [("", *row) for row in ROWS],
    "spaces": [(f" {source} ", target) for source, target in ROWS],
}


@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("name", ["a.CSV", "a.tsv"])
def test_a_table_reads_the_same_however_it_is_laid_out(name, separator, rows):
    units, skipped = read(name, saved(rows, delimiter=separator))
    assert [(unit.source, unit.target) for unit in units] == ROWS
    assert set(skipped) <= {"above the table"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_table_reads_the_same_however_it_is_saved(encoding, end, quoting):
    data = saved(ROWS, delimiter="\t", lineterminator=end, quoting=quoting).encode(encoding)
    assert pairs("a.tsv", data) == pairs("a.tsv.gz", gzip.compress(data, mtime=0)) == ROWS


@pytest.mark.parametrize(
    "rows",
    [
        [('"Hello."', '"Hallo."'), ("Bye", "Tschüss")],
        [('"Hello," he said.', '"Hallo", sagte er.')],
        [('"It opens here.', "„Hier beginnt es."), ('It ends here."', "Hier endet es.“")],
        [('"a ""b"""', "c"), ('A 5" disk', "Eine Diskette")],
        [("a\rb", "c\u2028d"), ("e", "f")],
        [("English text is hard", "German text is harder"), ("The source", "The target")],
        [("English", "Englisch"), ("source", "Quelle")],
    ],
)
def test_a_corpus_is_split_on_tabs_alone(rows):
    assert pairs("a.tsv", "".join(f"{source}\t{target}\n" for source, target in rows)) == rows


def test_a_spreadsheet_quotes_line_breaks_and_excel_commas_too():
    assert pairs("a.tsv", '"a\nb"\tc\nd\te\n') == [("a\nb", "c"), ("d", "e")]
    assert pairs("a.tsv", '"a, b"\tc\nd\te\n') == [("a, b", "c"), ("d", "e")]


def test_skipped_rows_are_counted_by_reason():
    units, skipped = read("a.tsv", "a\t\nb\tc\nno tab\n\td\ne\tf\tg\nh\ti\n")
    assert [unit.line for unit in units] == [2, 6]
    assert skipped == {"empty side": 2, "wrong number of columns": 2}


def test_a_stream_starts_with_the_document():
    [unit], _ = read("a.tsv", "The talk\tHello\tHallo\tmt\t-\n", purpose="stream")
    assert (unit.document, unit.source, unit.target) == ("The talk", "Hello", "Hallo")
    assert unit.extra == ("mt", "-")
    assert pairs("a.tsv", "A talk\ta\tb\nA talk\tc\td\n") == [("a", "b"), ("c", "d")]


def test_a_glossary_may_have_comments():
    text = "bank\tUfer\tof a river\nbank\tBank\tfor money\ncat\tKatze\n"
    assert pairs("a.txt", text, purpose="glossary")[1:] == [("bank", "Bank"), ("cat", "Katze")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'a,b\n"c,d\ne,f\n', "a.csv, line 2: a cell is not quoted properly"),
        ("a.csv", "a,b\nc,d\ne, f,g\n", "a.csv, line 3: 3 cells where other rows have 2"),
        ("a.csv", b"a,b\nc,gro\xdf\n", "a.csv, line 2: this is not UTF-8"),
        ("a.csv", "en,fr\na,b\n", "languages found: en, fr"),
        ("a.csv", "en,de-AT,de-CH\na,b,c\n", "has de as de-AT and de-CH; choose"),
        ("a.tsv", "a b\tc d\te f\ng h\ti j\tk l\n", "line 1: cannot tell which of 3 columns"),
        ("a.txt", "One, two.\nThree.\nFour.\nFive.\n", "line 1: found one column"),
        ("a.tsv", "", "a.tsv: is empty"),
        ("a.tsv.gz", gzip.compress(b"a\tb\n" * 99, mtime=0)[:-9], "cannot be unpacked"),
        ("a.xlsx", "a,b", "not a readable Excel workbook"),
        ("a.docx", "PK", "together with its translation"),
    ],
)
def test_a_refusal_names_its_cause(name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
def test_a_workbook_reads_like_any_table(rows):
    assert pairs("a.xlsx", workbook(cover=[("About this file",)], terms=rows)) == ROWS


def test_sheets_without_a_header_give_way_to_those_with_one():
    data = workbook(
        about=[("Author", "Ann")], one=[("en", "de"), (7, "sieben")], two=TABLES["roles"]
    )
    assert pairs("a.xlsx", data) == [("7", "sieben"), *ROWS]


def test_a_workbook_that_unpacks_to_a_huge_size_is_refused(monkeypatch):
    monkeypatch.setattr("redraft.formats.limits.IN_MEMORY", 1 << 20)
    with zipfile.ZipFile(data := io.BytesIO(workbook(a=ROWS)), "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("padding", bytes(2 << 20))
    with pytest.raises(InputError, match="over the limit of 1 MiB"):
        read("a.xlsx", data.getvalue())


@pytest.mark.parametrize(("lang", "form"), [("de", "Das ist die Nr. {}"), ("zh", "这是第{}个")])
def test_a_table_without_a_header_may_run_in_either_direction(lang, form):
    rows = [(f"This is number {n}", form.format(n)) for n in range(5)]
    text = "".join(f"{english}\t{other}\n" for english, other in rows)
    assert pairs("a.tsv", text, "en", lang) == rows
    assert pairs("a.tsv", text, lang, "en") == [row[::-1] for row in rows]


def test_a_stray_separator_makes_no_second_column():
    with pytest.raises(InputError, match="line 1: found one column"):
        read("a.csv", 'Open it.\n"Save, then close."\nStop.\nIt is red; go.\n')


def test_a_cell_in_the_last_column_costs_one_cell():
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(workbook(a=[("en", "de"), *ROWS])))
    for row in range(1, len(ROWS) + 2):
        book["a"][f"XFD{row}"] = "note"
    book["a"]["XFD1048576"] = "end"
    book.save(data := io.BytesIO())
    [rows] = _read_sheets(File("a.xlsx", data.getvalue())).values()
    assert sum(len(cells) for _, cells in rows) == 3 * (len(ROWS) + 2)
    assert pairs("a.xlsx", data.getvalue()) == ROWS


def test_a_workbooks_errors_and_escapes_are_not_learned_as_text():
    rows = [("en", "de"), ("Door", "#N/A"), ("Hi _xD83D__xDE00_", "Hallo_x000D__x000A_du")]
    assert pairs("a.xlsx", workbook(a=rows)) == [("Hi 😀", "Hallo\ndu")]


@pytest.mark.parametrize(
    "text",
    [
        "%20240101~101010\t%User ID\t%TU=1\t%EN-US\t%Wordfast TM\t%DE-DE\t%---\n"
        "20240101~101010\tAB\t0\tEN-US\tOpen it.\tDE-DE\tÖffne es.\n",
        "Segment ID\tSegment status\tSource segment\tTarget segment\n"
        "1\tTranslated (100%)\tOpen it.\tÖffne es.\n2\tDraft (0%)\tClose it.\tZu.\n",
    ],
    ids=["Wordfast", "Trados"],
)
def test_the_tables_of_other_tools(text):
    assert pairs("a.txt", text) == [("Open it.", "Öffne es.")]


def test_a_column_of_numbers_is_not_taken_for_the_translations():
    with pytest.raises(InputError, match="which of 4 columns"):
        read("a.tsv", "1276\tOpen it.\t77\tÖffne es.\n1277\tClose it.\t78\tSchließe es.\n")
