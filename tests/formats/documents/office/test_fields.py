"""Text that lies in fields, in lists of choices, and out of sight."""

import re

import pytest

from tests.formats.documents.office.building import docx, odt, paragraph, run
from tests.formats.documents.translating import part, sources, translated


def field(*instruction, result=""):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = "".join(f"<w:r><w:instrText>{text}</w:instrText></w:r>" for text in instruction)
    return mark("begin") + code + (result and mark("separate") + result) + mark("end")


def body(data, change=None):
    written = translated("a.docx", data, change) if change else translated("a.docx", data)
    return part(written, "word/document.xml")


def shown(xml):
    return re.sub("<[^>]*>", "", xml)


@pytest.mark.parametrize("hiding", ["<w:vanish/>", '<w:rStyle w:val="Aside"/>'])
def test_hidden_text_is_a_code(hiding):
    style = '<w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>'
    visible = run(" it", '<w:vanish w:val="0"/>')
    data = docx(paragraph(run("Do"), run(" a long aside", hiding), visible), styles=style)
    assert sources("a.docx", data) == ['Do<x id="1"/><g id="2"> it</g>']
    assert run(" a long aside", hiding) in (written := body(data, 'Tu<x id="1"/> es'))
    assert (shown(written), written.count(hiding)) == ("Tu a long aside es", 1)


def test_a_reference_follows_its_heading():
    complex = field(r" REF _Ref1 \h ", result=run("the ") + run("valve"))
    simple = f'<w:fldSimple w:instr="REF _Ref2">{run("table 1")}</w:fldSimple>'
    number = field(r" REF _Ref1 \r ", result=run("iv"))
    data = docx(
        paragraph(run("see "), complex, run(", "), simple, number) + paragraph(run("the valve"))
    )
    assert sources("a.docx", data) == ['see <x id="1"/>, <x id="2"/>', "the valve", "table 1"]
    assert shown(body(data)) == r"SEE  REF _Ref1 \h THE VALVE, TABLE 1 REF _Ref1 \r ivTHE VALVE"


def test_an_index_entry_is_translated_level_by_level():
    data = docx(paragraph(run("a"), field(' XE "val', r've:to shut" \t "see tap" \f "b" ')))
    assert sources("a.docx", data) == ["a", "valve", "to shut", "see tap"]
    assert shown(body(data)) == r'A XE "VALVE:TO SHUT" \t "SEE TAP" \f "b" '
    assert r'XE "x\:\"y\":' in body(data, 'x:"y"')


def test_the_choices_of_a_list_are_translated_and_their_values_stay():
    items = '<w:listItem w:displayText="red" w:value="r"/><w:listItem w:value="blue"/>'
    control = f"<w:sdtPr><w:dropDownList>{items}</w:dropDownList></w:sdtPr>"
    control = f"<w:sdt>{control}<w:sdtContent>{run('red')}</w:sdtContent></w:sdt>"
    data = docx(paragraph(control) + paragraph('<w:r><w:listEntry w:val="old"/></w:r>'))
    assert sources("a.docx", data) == ["red", "blue", "old"]
    values = re.findall(r'w:(?:displayText|value|listEntry w:val)="(\w+)"', body(data))
    assert values == ["RED", "r", "BLUE", "blue", "OLD"]


def test_opendocument_has_the_same_kinds():
    hidden = '<style:style style:name="H" style:family="text">'
    hidden += '<style:text-properties text:display="none"/></style:style>'
    text = (
        '<text:p>{a} <text:bookmark-ref text:reference-format="text">{b}</text:bookmark-ref>'
        '<text:alphabetical-index-mark text:string-value="{c}"/>'
        '<text:span text:style-name="H">aside</text:span></text:p><text:h>{b}</text:h>'
    )
    data = odt(text.format(a="see", b="valve", c="tap"), hidden)
    assert sources("a.odt", data) == ['see <x id="1"/>', "valve", "tap"]
    assert text.format(a="SEE", b="VALVE", c="TAP") in part(
        translated("a.odt", data), "content.xml"
    )
