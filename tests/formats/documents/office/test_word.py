import re
import zipfile

import pytest
from lxml import etree

from redraft.text.errors import InputError
from tests.formats.documents.office.building import NAMESPACES, docx, paragraph, run
from tests.formats.documents.translating import opened, part, sources, translated, zipped

BOLD = "<w:b/>"


def find(data, path, name="word/document.xml"):
    return etree.fromstring(part(data, name)).xpath(path, namespaces=NAMESPACES)


def field(code, result):
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    instruction = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return mark("begin") + instruction + mark("separate") + run(result) + mark("end")


def test_a_sentence_that_word_has_split_has_no_tags():
    body = paragraph(
        run("It is ", attributes=' w:rsidR="00A1"'),
        '<w:proofErr w:type="spellStart"/>',
        run("pla", '<w:lang w:val="en-GB"/><w:noProof/>'),
        '<w:bookmarkStart w:id="0" w:name="_GoBack"/><w:bookmarkEnd w:id="0"/>',
        run("in.", '<w:rFonts w:hint="eastAsia"/>'),
        run(" ", BOLD),
        run("So is this.", BOLD),
    )
    assert sources("a.docx", docx(body)) == ["It is plain.", "So is this."]
    written = translated("a.docx", docx(body))
    assert find(written, "//w:r[w:rPr/w:b]/w:t/text()") == ["SO IS THIS."]
    assert find(written, "//w:bookmarkStart/@w:name") == ["_GoBack"]


def test_formatting_follows_reordered_words():
    link = f'<w:hyperlink r:id="rId9">{run("the site", "<w:i/>")}</w:hyperlink>'
    data = docx(paragraph(run("Open "), link, run(" right "), run("now", BOLD)))
    [segment] = opened("a.docx", data).segments
    assert segment.source == 'Open <g id="1">the site</g> right <g id="2">now</g>'
    assert list(segment.looks.values()) == ["italic link", "bold"]
    written = translated("a.docx", data, '<g id="2">Jetzt</g> <g id="1">die Seite</g> <öffnen>')
    assert find(written, "string(//w:p)") == "Jetzt die Seite <öffnen>"
    assert find(written, "//w:r[w:rPr/w:b]/w:t/text()") == ["Jetzt"]
    assert find(written, "//w:hyperlink[@r:id='rId9']/w:r[w:rPr/w:i]/w:t/text()") == ["die Seite"]


def test_fields_equations_and_deleted_text_stay():
    body = paragraph(
        run("See page "),
        field("PAGEREF top", "four"),
        '<w:del w:id="1"><w:r><w:delText>gone</w:delText></w:r></w:del>',
        run(" for "),
        "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>",
        f'<w:ins w:id="2">{run(" and more")}</w:ins>',
        field('HYPERLINK "https://example.org"', " here"),
    )
    written = translated("a.docx", docx(body))
    assert find(written, "string(//w:p)") == (
        'SEE PAGE PAGEREF topfourgone FOR x AND MOREHYPERLINK "https://example.org" HERE'
    )
    assert find(written, "//w:fldChar/@w:fldCharType") == ["begin", "separate", "end"] * 2
    assert find(written, "string(//w:ins)") == " AND MORE"


def test_every_story_is_read_and_a_text_box_only_once():
    box = f"<w:txbxContent>{paragraph(run('In a box'))}</w:txbxContent>"
    drawing = f'<w:drawing><wp:docPr id="1" name="Box" descr="A box"/>{box}</w:drawing>'
    choices = f"<mc:Choice>{drawing}</mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    body = paragraph(
        run("Body"), f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"
    )
    body += f"<w:tbl><w:tr><w:tc>{paragraph(run('Cell'))}</w:tc></w:tr></w:tbl>"
    data = docx(body, header=paragraph(run("Top")), footnotes=paragraph(run("Below")))
    assert sources("a.docx", data) == ["Body", "A box", "In a box", "Cell", "Top", "Below"]
    written = translated("a.docx", data)
    assert find(written, "//w:t/text()") == ["BODY", "IN A BOX", "IN A BOX", "CELL"]
    assert find(written, "//wp:docPr/@*") == ["1", "Box", "A BOX"]
    assert find(written, "//w:t/text()", "word/header.xml") == ["TOP"]


def test_a_drop_cap_is_the_first_letter_of_its_sentence():
    initial = paragraph('<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>', run("T"))
    data = docx(initial + paragraph(run("his is it.")))
    assert sources("a.docx", data) == ["This is it."]
    assert find(translated("a.docx", data, "Das ist es."), "//w:t/text()") == ["D", "as ist es."]


def test_a_styled_first_letter_puts_no_tag_in_its_word():
    data = docx(paragraph(run("T", BOLD), run("his is it.")))
    assert sources("a.docx", data) == ["This is it."]
    assert find(translated("a.docx", data, "Das ist es."), "//w:r[.//w:b]/w:t/text()") == ["D"]


def test_the_language_and_the_direction_become_the_targets():
    body = paragraph('<w:pPr><w:keepNext/><w:jc w:val="center"/></w:pPr>', run("Title", BOLD))
    data = docx(
        body + paragraph(run("Text")) + "<w:sectPr/>",
        styles='<w:rPr><w:lang w:val="en-US"/></w:rPr>',
    )
    german, arabic = (translated("a.docx", data, target=code) for code in ("de", "ar"))
    assert find(german, "//w:lang/@w:val", "word/styles.xml") == ["de-DE"]
    assert not find(german, "//w:bidi | //w:rtl")
    assert find(arabic, "//w:sectPr/w:bidi")
    names = [
        [etree.QName(child).localname for child in e] for e in find(arabic, "//w:pPr | //w:rPr")
    ]
    assert names == [
        ["keepNext", "bidi", "jc"],
        ["b", "bCs", "rtl", "lang"],
        ["bidi"],
        ["rtl", "lang"],
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (docx(paragraph(run("Text")))[:-30], "is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "has a password"),
        (zipped({"a.txt": "Text"}), "lacks _rels/.rels"),
        (docx("<w:p>"), "part word/document.xml, line 1: broken"),
        (docx("<w:sdt>" * 300 + "</w:sdt>" * 300), "nested more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        opened("a.docx", data)


def test_the_limit_counts_the_unpacked_size_and_nothing_is_unpacked_first(monkeypatch):
    data = docx(" " * 100_000)
    monkeypatch.setattr("redraft.formats.limits.IN_MEMORY", 50_000)
    monkeypatch.delattr(zipfile.ZipFile, "read")
    assert len(data) < 5000
    with pytest.raises(InputError, match="when unpacked"):
        opened("a.docx", data)


def test_the_words_of_a_link_in_a_simple_field_are_translated():
    link = f'<w:fldSimple w:instr=" HYPERLINK a.org ">{run("the site")}</w:fldSimple>'
    data = docx(paragraph(run("Open "), link))
    [segment] = opened("a.docx", data).segments
    assert segment.looks == {'<g id="1">': "link"}
    assert find(translated("a.docx", data), "//w:fldSimple//w:t/text()") == ["THE SITE"]


@pytest.mark.parametrize(
    "more", ["", "<w:i></w:i>", '<w:rStyle w:val="a/>"/>', "<w:rPrChange><w:rPr/></w:rPrChange>"]
)
def test_a_runs_properties_end_where_they_do_however_they_are_spelled(more):
    data = docx(paragraph(run("It is "), run("bold", BOLD + more), "<w:r><w:rPr/></w:r>", run(".")))
    assert sources("a.docx", data) == ['It is <g id="1">bold</g>.']


def test_the_words_under_a_reading_aid_are_text_wherever_it_stands_in_its_run():
    ruby = f"<w:ruby><w:rt>{run('aid')}</w:rt><w:rubyBase>{run('word')}</w:rubyBase></w:ruby>"
    data = docx(paragraph(run("A "), f"<w:r><w:lastRenderedPageBreak/>{ruby}</w:r>", run(" here")))
    assert sources("a.docx", data) == ["A word here"]
