"""What holds in every format, whatever a translation says and does with its tags."""

import json
import re

import javaproperties
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from redraft.formats.documents.core.tagging import TAG
from redraft.formats.documents.segment import Edit
from tests.formats.documents.office.building import docx, odt, paragraph, run
from tests.formats.documents.translating import opened, translated
from tests.formats.reading import xliff

LINK = f'<w:hyperlink r:id="a">{run("link")}</w:hyperlink>'
FIELD = f'<w:fldSimple w:instr="PAGE">{run("code")}</w:fldSimple>'
BOLD = '<text:span text:style-name="Strong_20_Emphasis">bold</text:span>'
FORMATTED = {
    "a.docx": docx(paragraph(run("a "), run("bold", "<w:b/>"), run(" b "), LINK, FIELD, run(" c"))),
    "a.odt": odt(f"<text:p>a {BOLD} b <text:a>link</text:a><text:date>code</text:date> c</text:p>"),
    "a.html": b"<p>a <b>bold</b> b <a href=x>link</a><code>code</code> c</p>",
    "a.md": b"a **bold** b [link](x)`code` c",
    "a.xml": b"<resources><string>a <b>bold</b> b <a>link</a><g>code</g> c</string></resources>",
}
STRINGS = {
    "a.json": ('{"k": "x"}', lambda text: json.loads(text)["k"]),
    "plain.yml": ("k: x\n", lambda text: yaml.safe_load(text)["k"]),
    "flow.yml": ("k: ['x', 1]\n", lambda text: yaml.safe_load(text)["k"][0]),
    "block.yml": ("k: >-\n  x\nn: 1\n", lambda text: yaml.safe_load(text)["k"]),
    "a.properties": ("k x\n", lambda text: javaproperties.loads(text)["k"]),
    "a.strings": ('"k" = "x";', None),
    "a.xml": ("<resources><string>x</string></resources>", None),
    "cdata.xml": ("<resources><string><![CDATA[x]]></string></resources>", None),
    "a.resx": ('<root><data name="k"><value>x</value></data></root>', None),
}
SYNTAX = [
    *"\\\"'<>&*_`[](){}#:=-|!@?~$%;,.\n\t é😀",
    "]]>",
    "<b>",
    "&amp;",
    "1. ",
    "no",
    "\\n",
    "a",
]
texts = st.lists(st.sampled_from(SYNTAX), max_size=8).map(lambda parts: "".join(parts).strip())
PIECES = ['<g id="1">bold</g>', '<g id="2">link</g>', '<x id="3"/>', "one", "two,", "three"]
few = settings(max_examples=60)


@pytest.mark.parametrize("name", FORMATTED)
@few
@given(st.permutations(PIECES), st.lists(st.sampled_from(["", " "]), min_size=6, max_size=6))
def test_formatting_follows_its_words(name, pieces, spaces):
    text = "".join(piece + space for piece, space in zip(pieces, spaces, strict=True)).strip()
    [segment] = opened(name, translated(name, FORMATTED[name], text)).segments
    described = TAG.sub(lambda tag: f"[{segment.looks.get(tag[0], '')}]", segment.source)
    looks = {'<g id="1">': "[bold]", '<g id="2">': "[link]", '<x id="3"/>': "[code]", "</g>": "[]"}
    assert described == TAG.sub(lambda tag: looks[tag[0]], text)


@pytest.mark.parametrize("name", FORMATTED)
@few
@given(st.lists(st.sampled_from(['<g id="1">', '<g id="2">', "</g>", '<x id="3"/>', "w", " "])))
def test_however_tags_are_misused_no_code_is_lost_or_doubled(name, pieces):
    written = translated(name, FORMATTED[name], "w " + "".join(pieces))
    looks = [look for s in opened(name, written).segments for look in s.looks.values()]
    assert "".join(looks).count("code") == 1
    assert "".join(looks).count("link") <= 1


@pytest.mark.parametrize("name", STRINGS)
@few
@given(texts, texts)
def test_a_string_reads_back_as_it_was_translated(name, before, after):
    (original, read), text = STRINGS[name], f"{before}y{after}"
    written = translated(name, original, text)
    assert [segment.source for segment in opened(name, written).segments] == [text]
    assert not read or read(written) == text


@pytest.mark.parametrize("frame", ["x", "# x", "- x", "> x", "| x |\n|---|", "[x](y)", "**x**"])
@few
@given(texts, texts)
def test_no_translation_becomes_markdown(frame, before, after):
    def rendered(text):
        page = html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(text))
        return [element.tag for element in page.iter()], page.text_content().split()

    text = f"{before}y{after}"
    assert rendered(translated("a.md", frame, text)) == (rendered(frame)[0], text.split())


@few
@given(texts, texts)
def test_no_translation_becomes_fluent(before, after):
    text = f"{before}y{after}"
    first, second = opened("a.ftl", translated("a.ftl", "a = x\nb =\n    x\n", text)).segments
    for segment in (first, second):
        literal = TAG.sub(
            lambda tag, s=segment: re.sub(r'\{"(.)"\}', r"\1", s.looks[tag[0]]), segment.source
        )
        assert literal.split() == text.split()


@pytest.mark.parametrize("name", FORMATTED)
def test_an_untranslated_file_comes_back_byte_for_byte(name):
    document = opened(name, FORMATTED[name])
    assert document.write({0: Edit(document.segments[0].source)}) == FORMATTED[name]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.xlf",
            xliff("<trans-unit id='1' ><source>a &#233;</source><target></target></trans-unit>"),
        ),
        ("a.po", 'msgid ""\r\nmsgstr "Language: de\\n"\n\nmsgid "a"\r\nmsgstr ""\n'),
    ],
)
def test_so_does_a_bilingual_file(name, content):
    assert opened(name, content).write({}) == content.encode()
