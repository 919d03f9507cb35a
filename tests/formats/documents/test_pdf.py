import io

import docx
import pytest

from redraft.formats.documents.opening import open_document
from redraft.formats.documents.pdf.lines import Letter, Line, Style
from redraft.formats.documents.segment import Edit
from redraft.text.errors import InputError
from tests.formats.agency import SCAN, lines, pdf

LEFT = [
    "The pump is started from the",
    "panel once the valve is ope-",
    "ned and the tank is full. It",
]
RIGHT = [
    "then runs until it is opened",
    "again.",
    "A second paragraph follows it",
    "in the same column.",
]
WHOLE = [
    "The pump is started from the panel once the valve is opened and the tank is full. "
    "It then runs until it is opened again.",
    "A second paragraph follows it in the same column.",
]


def opened(*pages):
    return open_document(pdf(*pages), "a.pdf", "en", "de")


def paragraphs(data):
    return [it.text for it in docx.Document(io.BytesIO(data)).paragraphs if it.text]


def read(*pages):
    return paragraphs(opened(*pages).write({}))


def test_columns_are_read_in_turn_however_they_are_drawn():
    title, left, right = (
        lines(200, 60, "Pumps", size=20),
        lines(50, 100, *LEFT),
        lines(300, 100, *RIGHT),
    )
    across = "".join(sorted((left + right).splitlines(True), key=lambda it: -float(it.split()[5])))
    for page in (title + left + right, right + left + title, title + across):
        assert read(page) == ["Pumps", *WHOLE]


def test_a_paragraph_runs_on_past_the_running_head_and_the_number():
    pages = [
        lines(50, 30, "Pump manual") + lines(50, 100, *body) + lines(290, 800, str(number))
        for number, body in ((7, LEFT), (8, RIGHT))
    ]
    assert read(*pages) == ["Pump manual", *WHOLE]


def test_a_figure_at_the_foot_is_no_page_number():
    assert read(lines(50, 100, "Amount due") + lines(50, 700, "1250")) == ["Amount due", "1250"]


def test_a_table_is_read_by_rows_and_a_list_by_items():
    rows = [("Part", "Use"), ("Spare valve", "Water"), ("Seal", "Oil")]
    table = "".join(
        lines(50, 100 + 12 * n, a) + lines(300, 100 + 12 * n, b) for n, (a, b) in enumerate(rows)
    )
    items = ["• Check the level of the oil", "• Check the seal of the tank"]
    assert read(table + lines(50, 200, *items)) == [*(it for row in rows for it in row), *items]


def test_a_compound_keeps_its_hyphen():
    page = lines(
        50, 100, "A self-hosted server is self-", "hosted in the whole of the EU-", "wide net."
    )
    assert read(page) == ["A self-hosted server is self-hosted in the whole of the EU-wide net."]


def test_leftward_text_is_put_in_the_order_of_reading():
    shown = "םלוע PDF file 2.5 םולש"
    letters = [
        Letter(it, Style(), 0, 6 * n, 6 * n + 6, 0, 10) for n, it in enumerate(shown) if it != " "
    ]
    assert Line(letters, 0).text == "שלום PDF file 2.5 עולם"


def test_it_is_delivered_as_word_with_its_formatting():
    document = opened(
        lines(50, 100, "Press") + lines(86, 100, "Stop", font="B") + lines(116, 100, "now.")
    )
    assert [it.source for it in document.segments] == ['Press <g id="1">Stop</g> now.']
    written = document.write({0: Edit('Jetzt <g id="1">Stopp</g> drücken.')})
    runs = docx.Document(io.BytesIO(written)).paragraphs[0].runs
    assert [(it.text, it.bold) for it in runs] == [
        ("Jetzt ", None),
        ("Stopp", True),
        (" drücken.", None),
    ]


def test_a_scanned_page_among_others_is_named():
    assert opened(lines(50, 100, *LEFT), SCAN).warning.endswith("is not read: 2")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(SCAN, SCAN + "\n" + lines(50, 800, "Received")), "is a scan"),
        (pdf(lines(50, 100, *LEFT))[:60], "is a damaged PDF file"),
        (b"<html>", "is no PDF file"),
    ],
    ids=["scan", "cut", "other"],
)
def test_what_has_no_text_is_refused_by_name(data, cause):
    with pytest.raises(InputError, match=f"a.pdf: {cause}"):
        open_document(data, "a.pdf", "en", "de")
