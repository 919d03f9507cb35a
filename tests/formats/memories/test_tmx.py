import pytest
from lxml import etree

from redraft.formats.memories.tmx import write_tmx
from redraft.formats.unit import Unit
from redraft.text.errors import InputError
from tests.formats.reading import pairs, read, tmx

BOLD = '<bpt i="{0}" x="{1}">&lt;b></bpt>{2}<ept i="{0}">&lt;/b></ept>'.format


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (
            BOLD(1, 7, "black") + BOLD(2, 8, "cat"),
            BOLD(1, 8, "chat") + BOLD(2, 7, "noir"),
            ('<g id="1">black</g><g id="2">cat</g>', '<g id="2">chat</g><g id="1">noir</g>'),
        ),
        (
            "a<ph>%s</ph><ut>{\\b}</ut>",
            "<ut>{\\b}</ut>b<ph>%s</ph><it pos='end'/>",
            ('a<x id="1"/><x id="2"/>', '<x id="2"/>b<x id="1"/><x id="3"/>'),
        ),
        (
            '<bpt i="1"/>a<bpt i="2"/>b<ept i="1"/>c<ept i="2"/>',
            "d",
            ('<x id="1"/>a<g id="2">b<x id="3"/>c</g>', "d"),
        ),
        ("a<!-- c --> &lt; <![CDATA[b & c]]>", "<hi>d</hi>", ("a < b & c", '<g id="1">d</g>')),
    ],
)
def test_inline_codes_become_tags(source, target, expected):
    assert pairs("a.tmx", tmx({"en": source, "de": target})) == [expected]


def test_what_is_left_out_is_counted():
    text = tmx(
        {"en": "a"}, {"en": "a", "fr": "b"}, {"en": "<ph/>", "de": "<ph/>"}, {"en": "a", "de": "b"}
    )
    draft = '<tu><prop type="x-ConfirmationLevel">Draft</prop>'.join(text.rsplit("<tu>", 1))
    assert read("a.tmx", draft) == ([], {"empty side": 2, "other languages": 1, "not confirmed": 1})


@pytest.mark.parametrize(
    "quirk", [("", ""), ("<tmx ", '<tmx xmlns:tool="not: a URI" '), ("one", "one <undeclared:n/>")]
)
def test_a_memory_that_is_cut_off_is_refused_with_its_line(quirk):
    text = tmx(*[{"en": "one", "de": "eins"}] * 4000).replace(*quirk)
    assert len(pairs("a.tmx", text)) == 4000
    with pytest.raises(InputError, match=r"a\.tmx, line 2001: broken or incomplete XML"):
        read("a.tmx", text[: len(text) // 2])


def test_a_dtd_is_not_loaded_and_no_entity_resolved(tmp_path):
    (dtd := tmp_path / "a.dtd").write_text('<!ENTITY word "loaded">')
    doctype = f'<!DOCTYPE tmx SYSTEM "{dtd}">'
    assert pairs("a.tmx", tmx({"en": "a", "de": "b"}, doctype=doctype)) == [("a", "b")]
    with pytest.raises(InputError, match="line 2: the entity &word; is not resolved"):
        read("a.tmx", tmx({"en": "a", "de": "&word;"}, doctype=doctype))
    for value in ('"inner"', f'SYSTEM "{dtd}"'):
        doctype = f"<!DOCTYPE tmx [<!ENTITY word {value}>]>"
        with pytest.raises(InputError, match="declares the entity word"):
            read("a.tmx", tmx({"en": "a", "de": "&word;"}, doctype=doctype))


@pytest.mark.parametrize("fault", ["&#3;", "&nbsp;", "<hi>", "a & b"])
def test_a_fault_is_found_after_any_number_of_quirks(fault):
    units = [{"en": "a<undeclared:n/>", "de": "b"}] * 500
    with pytest.raises(InputError, match=r"a\.tmx, line 502: "):
        read("a.tmx", tmx(*units, {"en": fault, "de": "b"}, *units))


def test_endless_nesting_is_refused():
    with pytest.raises(InputError, match="line 2: elements are nested more than 100 deep"):
        read("a.tmx", tmx({"en": "<hi>" * 1500 + "a" + "</hi>" * 1500, "de": "b"}))


def test_other_xml_is_refused():
    with pytest.raises(InputError, match="starts with <html>"):
        read("a.tmx", "<html/>")


def test_tags_are_exported_as_inline_codes():
    unit = Unit('<g id="1">a</g><x id="2"/>', "<b> & c", source_lang="en", target_lang="de")
    source, target = etree.fromstring(b"".join(write_tmx([unit]))).iter("seg")
    assert [code.tag for code in source] == ["bpt", "ept", "ph"]
    assert target.text == "<b> & c"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx({"en": "a & b"}), "a & stands alone; write it as &amp;"),
        (tmx({"en": "R&D dept"}), "a & stands alone"),
        (tmx({"en": "a < b"}), "a < stands alone"),
        (tmx({"en": "a\x03"}), "a control character"),
        (tmx({"en": "a&#3;"}), "a control character"),
        (tmx({"en": "a&nbsp;"}), "write the character itself"),
        (tmx({"en": "a<br>"}), "<br> from line 2 is still open at </seg>"),
        (tmx({"en": "a"})[:-14], "the file is cut off"),
        (tmx({"en": "Tür"}).encode("latin-1"), "save it as UTF-8"),
        (' <?xml version="1.0"?>' + tmx(), "something stands before <.xml"),
        (tmx() * 2, "more follows the end"),
        ("a,b", "another kind of file"),
    ],
)
def test_broken_xml_is_explained_in_plain_words(text, cause):
    with pytest.raises(InputError, match=cause):
        read("a.tmx", text)


@pytest.mark.parametrize("name", ["a.tmx", "a.csv", "a.po", "a.jsonl", "a"])
def test_an_image_is_called_an_image_whatever_its_name(name):
    with pytest.raises(InputError, match=f"{name}: is a PNG image, not text"):
        read(name, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff")
