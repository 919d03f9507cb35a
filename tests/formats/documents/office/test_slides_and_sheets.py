import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.worksheet.table import Table

from redraft.formats.documents.segment import Edit
from redraft.text.errors import InputError
from tests.formats.documents.office.building import element, odt, related
from tests.formats.documents.translating import opened, part, shout, sources, translated, zipped


def shape(text, placeholder=""):
    run = '<a:r><a:rPr lang="en-US" dirty="{}"/><a:t>{}</a:t></a:r>'
    runs = run.format(0, text[:3]) + run.format(1, text[3:])
    return f"<p:sp><p:nvSpPr>{placeholder}</p:nvSpPr><p:txBody><a:p>{runs}</a:p></p:txBody></p:sp>"


def test_slides_come_in_their_order_each_with_its_notes_and_charts():
    series = "<c:f>Sheet1!B1</c:f><c:strCache><c:pt><c:v>Sales</c:v></c:pt></c:strCache>"
    typed = "<c:tx><c:v>Costs</c:v></c:tx>"
    layout = shape("Click here", '<p:ph type="title"/>') + shape("Our motto")
    data = zipped(
        {
            "_rels/.rels": related(officeDocument="main.xml"),
            "main.xml": element(
                "p:presentation", '<p:sldId r:id="slide2"/><p:sldId r:id="slide1"/>'
            ),
            "_rels/main.xml.rels": related(slide1="last.xml", slide2="first.xml"),
            "first.xml": element("p:sld", shape("First slide")),
            "_rels/first.xml.rels": related(notesSlide="n.xml", chart="c.xml", slideLayout="l.xml"),
            "n.xml": element("p:notes", shape("Say this")),
            "c.xml": element("c:chartSpace", shape("Chart title") + series + typed),
            "l.xml": element("p:sldLayout", layout),
            "last.xml": element("p:sld", shape("Last slide")),
        }
    )
    assert [(s.source, s.note) for s in opened("a.pptx", data).segments] == [
        ("First slide", ""),
        ("Say this", "Speaker notes"),
        ("Chart title", "Chart"),
        ("Sales", "Chart"),
        ("Costs", "Chart"),
        ("Last slide", ""),
        ("Our motto", "Slide layout"),
    ]
    written = translated("a.pptx", data, target="he")
    assert '<a:pPr rtl="1"/><a:r><a:rPr lang="he-IL"></a:rPr><a:t>FIRST SLIDE<' in part(
        written, "first.xml"
    )
    assert series.replace("Sales", "SALES") in part(written, "c.xml")


def workbook(*rows, table=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active["A1"].comment = Comment("A note", "")
    book.active.oddFooter.center.text = "Page &P"
    if table:
        book.active.add_table(Table(displayName="Items", ref=table))
    book.save(data := io.BytesIO())
    return data.getvalue()


def sheet_of(data):
    return openpyxl.load_workbook(io.BytesIO(data), rich_text=True).active


def test_cells_are_translated_and_formulas_and_numbers_stay():
    rich = CellRichText("Very ", TextBlock(InlineFont(b=True), "bold"))
    sheet = sheet_of(translated("a.xlsx", workbook(["Total", 12, '=B1&" items"', rich])))
    *plain, rich = (cell.value for cell in sheet[1])
    assert plain == ["TOTAL", 12, '=B1&" items"']
    assert (str(rich), rich[1].text, rich[1].font.b) == ("VERY BOLD", "BOLD", True)
    assert (sheet["A1"].comment.text, sheet.oddFooter.center.text) == ("A NOTE", "PAGE &P")


def test_no_translation_becomes_a_formula():
    cell = sheet_of(translated("a.xlsx", workbook(["Total"]), "=1+1"))["A1"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_tables_columns_follow_their_headings_unless_a_formula_names_them():
    data = workbook(["Cost", "Costs", "Price"], [1, 2, "=SUM(Items[Price])"], table="A1:C2")
    sheet = sheet_of(translated("a.xlsx", data, "Kosten"))
    headings = [cell.value for cell in sheet[1]]
    assert headings == sheet.tables["Items"].column_names == ["Kosten", "Kosten 2", "Price"]


def test_a_heading_that_each_cell_spells_anew_has_one_translation():
    cells = "".join(f"<c><is><t>{text}</t></is></c>" for text in ("Name", "Age", "Name"))
    data = zipped(
        {
            "_rels/.rels": related(officeDocument="book.xml"),
            "book.xml": "<workbook/>",
            "_rels/book.xml.rels": related(worksheet="sheet.xml", table="table.xml"),
            "sheet.xml": f"<worksheet>{cells}</worksheet>",
            "table.xml": '<table><tableColumn name="Name"/><tableColumn name="Age"/></table>',
        }
    )
    written = opened("a.xlsx", data).write({0: Edit("Nom"), 1: Edit("")})
    assert sources("a.xlsx", written) == ["Nom", "Age", "Nom"]
    assert 'name="Nom"/><tableColumn name="Age"' in part(written, "table.xml")


def test_an_emoji_that_excel_has_escaped_is_whole():
    assert "Hi 😀" in sources("a.xlsx", workbook(["Hi _xD83D__xDE00_"]))


def test_no_translation_becomes_a_font_size():
    book = openpyxl.Workbook()
    book.active.oddHeader.left.text = "&12Report"
    book.save(data := io.BytesIO())
    written = translated("a.xlsx", data.getvalue(), "2024")
    assert "&amp;12 2024" in part(written, "xl/worksheets/sheet1.xml")


def style(name, properties):
    content = f"<style:text-properties {properties}/>"
    return f'<style:style style:name="{name}" style:family="text">{content}</style:style>'


def test_opendocument_merges_spans_that_look_alike():
    styles = style("T1", 'fo:language="en" fo:country="GB"') + style("T2", 'fo:font-weight="bold"')
    note = "<text:note><text:note-body><text:p>Below</text:p></text:note-body></text:note>"
    body = (
        '<text:p>It <text:span text:style-name="T1">is</text:span> '
        f'<text:span text:style-name="T2">bold</text:span>.{note}</text:p>'
    )
    data = odt(body, styles)
    assert sources("a.odt", data) == ['It is <g id="1">bold</g>.', "Below"]
    written = part(
        translated("a.odt", data, lambda text: shout(text).replace("IT ", "A  &\t")), "content.xml"
    )
    assert 'fo:language="de" fo:country="DE"' in written
    assert (
        '<text:p>A <text:s/>&amp;<text:tab/>IS <text:span text:style-name="T2">BOLD</text:span>.'
        + note.replace("Below", "BELOW")
    ) in written


def test_opendocument_leaves_computed_cells_and_deleted_text():
    def cell(attributes, text):
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    body = "<text:tracked-changes><text:p>Gone</text:p></text:tracked-changes>"
    body += cell('office:value-type="string"', "Text") + cell('office:value-type="date"', "1 May")
    body += cell('table:formula="of:=A1" office:value-type="string"', "Result")
    assert sources("a.ods", odt(body)) == ["Text"]


def test_an_index_keeps_its_translated_title_when_it_is_updated():
    template = "<text:index-title-template>Contents</text:index-title-template>"
    written = translated("a.odt", odt(f"{template}<text:p>Contents</text:p>"))
    assert part(written, "content.xml").count("CONTENTS") == 2


def test_a_damaged_picture_is_refused_on_opening():
    data = io.BytesIO(odt("<text:p>Text</text:p>"))
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr("a.png", b"pixels")
    with pytest.raises(InputError, match=r"is damaged: its part a\.png"):
        opened("a.odt", data.getvalue().replace(b"pixels", b"pixelz"))


def test_opendocument_in_hebrew_runs_from_the_right_and_stays_bold():
    default = '<style:default-style style:family="paragraph"><style:paragraph-properties/>'
    styles = default + "</style:default-style>" + style("T1", 'fo:font-weight="bold"')
    written = part(
        translated("a.odt", odt("<text:p>a</text:p>", styles), target="he"), "content.xml"
    )
    assert 'style:writing-mode="rl-tb" fo:text-align="end"' in written
    assert 'style:font-weight-complex="bold"' in written
