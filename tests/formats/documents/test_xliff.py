import xml.etree.ElementTree as ET

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.formats.documents.opening import open_document
from redraft.formats.documents.segment import Edit, Segment
from redraft.text.errors import InputError
from tests.formats.reading import pairs, xliff


def document(text):
    return open_document(text if isinstance(text, bytes) else text.encode(), "a.xlf", "en", "de")


def unit(attributes="", target="", after=""):
    texts = f"<source>a</source><target {target}>b</target>"
    return f"<trans-unit {attributes}>{texts}{after}</trans-unit>"


def trados(attributes):
    return unit(after=f'<sdl:seg-defs><sdl:seg id="1" {attributes}/></sdl:seg-defs>')


def version_2(segment):
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en">'
        f'<file id="f"><unit id="u">{segment}</unit></file></xliff>'
    )


@pytest.mark.parametrize(
    ("body", "learned"),
    [
        (unit(), True),
        (unit(target='state="final"'), True),
        (unit('approved="no"', 'state="translated"'), True),
        (unit('approved="yes"', 'state="x-done"'), True),
        (unit('approved="no"'), False),
        (unit(target='state="needs-review-translation"'), False),
        (unit(target='state="new"'), False),
        (unit(target='state-qualifier="mt-suggestion"'), False),
        (unit(target='state="translated" state-qualifier="rejected-grammar"'), False),
        (unit('translate="no"'), False),
        (f'<group translate="no">{unit()}</group>', False),
        (unit('mq:status="Proofread"'), True),
        (unit('mq:status="PreTranslated"'), False),
        (trados('conf="ApprovedSignOff"'), True),
        (trados('conf="RejectedSignOff"'), False),
        (trados(""), False),
    ],
)
def test_only_confirmed_targets_are_learned(body, learned):
    assert pairs("a.xlf", xliff(body)) == [("a", "b")] * learned


def test_a_reversed_file_is_learned_but_not_translated():
    text = xliff(unit(), 'source-language="de" target-language="en"')
    assert pairs("a.xlf", text) == [("b", "a")]
    with pytest.raises(InputError, match="is not en to de; languages found: de to en"):
        document(text)


def test_tracked_changes_are_read_as_accepted():
    target = '<mrk mtype="x-sdl-deleted">alt</mrk><mrk mtype="x-sdl-added">neu</mrk>'
    assert pairs("a.sdlxliff", xliff(unit().replace(">b<", f">{target}<"))) == [("a", "neu")]


def test_segments_leave_out_what_is_locked_and_see_through_a_copied_source():
    copied = unit('resname="menu"', 'state="new"', "<note>Short!</note>").replace(">b<", ">a<")
    body = trados('locked="true"') + unit('mq:locked="locked"') + copied + unit()
    assert document(xliff(body)).segments == [
        Segment("a", note="menu\nShort!", key="menu"),
        Segment("a", "b", True),
    ]


def test_writing_adds_a_marked_target_and_nothing_else():
    source = '<source>A <g id="7" ctype="bold">b</g> &lt; <ph id="8">%s</ph></source>'
    before = xliff(f'<!-- c --><trans-unit id="1">{source}<note>n</note></trans-unit>{unit()}')
    opened = document(before)
    assert opened.segments[0].source == 'A <g id="1">b</g> < <x id="2"/>'
    written = opened.write({0: Edit('<x id="2"/> & <g id="1">B</g> <i>')})
    target = (
        '<target state="needs-review-translation" state-qualifier="mt-suggestion">'
        '<ph id="8">%s</ph> &amp; <g id="7" ctype="bold">B</g> &lt;i&gt;</target>'
    )
    expected = before.replace(source, source + target)
    assert ET.canonicalize(written, with_comments=True) == ET.canonicalize(
        expected, with_comments=True
    )


def test_trados_segments_are_written_and_marked_one_by_one():
    marks = (
        '<g id="1"><mrk mtype="seg" mid="1">A.</mrk> <mrk mtype="seg" mid="2_x0020_a">B.</mrk></g>'
    )
    records = '<sdl:seg-defs><sdl:seg id="1"/><sdl:seg id="2 a" percent="80"/></sdl:seg-defs>'
    body = (
        f"<trans-unit><source>A. B.</source><seg-source>{marks}</seg-source>{records}</trans-unit>"
    )
    first = document(xliff(body)).write({0: Edit("Eins.", confirmed=True)})
    assert document(first).segments == [Segment("A.", "Eins.", True), Segment("B.")]
    root = ET.fromstring(second := document(first).write({1: Edit("Zwei.")}))
    assert "".join(root.find(".//{*}target/{*}g").itertext()) == "Eins. Zwei."
    assert [(seg.get("conf"), seg.get("origin")) for seg in root.iterfind(".//{*}seg")] == [
        ("Translated", "interactive"),
        ("Draft", "mt"),
    ]
    assert pairs("a.xlf", second) == [("A.", "Eins.")]


def test_memoq_gets_its_own_status():
    opened = document(xliff(unit('mq:status="NotStarted"')))
    assert b'mq:status="MachineTranslated"' in opened.write({0: Edit("c")})
    assert b'mq:status="PartiallyEdited"' in opened.write({0: Edit("c", typed=True)})
    assert b'mq:status="ManuallyConfirmed"' in opened.write({0: Edit("c", confirmed=True)})


def test_version_2():
    source = '<source><sc id="s"/>a<ec startRef="s"/><cp hex="0007"/></source>'
    opened = document(version_2(f"<segment>{source}</segment>"))
    assert opened.segments == [Segment('<g id="1">a</g>\a')]
    written = opened.write({0: Edit('\a<g id="1">b</g>')})
    assert b'<target><cp hex="0007"/><sc id="s"/>b<ec startRef="s"/></target>' in written
    assert b'trgLang="de"' in written
    assert pairs("a.xlf", written) == []
    assert len(pairs("a.xlf", opened.write({0: Edit("b", confirmed=True)}))) == 1


@pytest.mark.parametrize(
    ("codec", "name"), [("utf-8-sig", "utf-8"), ("utf-16", "utf-16"), ("latin-1", "ISO-8859-1")]
)
def test_the_encoding_is_kept(codec, name):
    data = f'<?xml version="1.0" encoding="{name}"?>{xliff(unit())}'.encode(codec)
    written = document(data).write({0: Edit("ß€")})
    assert written[:3] == data[:3]
    assert document(written).segments[0].target == "ß€"


def test_text_that_looks_like_a_tag_stays_text():
    opened = document(xliff(unit().replace(">a<", '>&lt;x id="1"/&gt;<x id="9"/><')))
    written = opened.write({0: Edit(opened.segments[0].source)})
    assert b'>&lt;x id="1"/&gt;<x id="9"/></target>' in written


TAGS = ['<g id="1">', '<g id="2">', "</g>", '<x id="3"/>', '<x id="4"/>', "<", "&", "a"]


@given(st.lists(st.sampled_from(TAGS)))
def test_whatever_a_translator_types_each_code_comes_out_once_at_most_and_closed(parts):
    source = '<g id="g">a</g><bpt id="b"/>b<ept id="b"/><x id="x"/>'
    written = document(xliff(unit().replace(">a<", f">{source}<"))).write({0: Edit("".join(parts))})
    target = ET.fromstring(written).find(".//{*}target")
    codes = [code.tag.rpartition("}")[2] for code in target.iter() if code is not target]
    expected = {TAGS[0]: ["g"], TAGS[1]: ["bpt", "ept"], TAGS[3]: ["x"]}
    assert sorted(codes) == sorted(name for tag in set(parts) for name in expected.get(tag, []))


def test_text_in_foreign_elements_is_translated():
    body = '<trans-unit tool:n="1"><source><a tool:n="2">Go</a><br/></source></trans-unit>'
    opened = document(xliff(body))
    assert opened.segments == [Segment('<g id="1">Go</g><x id="2"/>')]
    written = opened.write({0: Edit('<x id="2"/><g id="1">Los</g>')})
    assert b'<br/><a tool:n="2">Los</a></target>' in written


@pytest.mark.parametrize("attributes", ["", 'approved="no"'])
def test_a_copy_of_the_source_without_a_state_is_untranslated(attributes):
    text = xliff(unit(attributes).replace(">b<", ">a <"))
    assert (document(text).segments, pairs("a.xlf", text)) == ([Segment("a")], [])


def test_a_copy_that_is_confirmed_is_a_translation():
    assert pairs("a.xlf", xliff(unit(target='state="final"').replace(">b<", ">a<"))) == [("a", "a")]


def test_in_version_2_no_state_is_initial():
    text = version_2("<segment><source>a</source><target>b</target></segment>")
    assert document(text).segments == [Segment("a", "b")]
    final = '<segment state="final"><source>c</source><target>d</target></segment>'
    assert pairs("a.xlf", text.replace("</unit>", f"{final}</unit>")) == [("c", "d")]


def test_version_2_from_a_tool_that_writes_no_states_is_learned():
    segment = "<segment><source>{}</source><target>{}</target></segment>".format
    assert pairs("a.xlf", version_2(segment("a", "b") + segment("c", "c"))) == [("a", "b")]


def test_memoqs_tracked_changes_are_read_as_accepted():
    change = '<mrk mtype="x-mq-tc" mq:tctype="{}">{}</mrk>'.format
    target = f"Das {change('del', 'Rohr')}Ventil{change('ins', '!')}"
    assert pairs("a.mqxliff", xliff(unit().replace(">b<", f">{target}<"))) == [("a", "Das Ventil!")]


def test_a_unit_is_unfinished_until_all_of_its_segments_are_confirmed():
    marks = '<mrk mtype="seg" mid="1">A.</mrk> <mrk mtype="seg" mid="2">B.</mrk>'
    sides = f"<source>A. B.</source><seg-source>{marks}</seg-source>"
    opened = document(xliff(f'<trans-unit approved="no">{sides}</trans-unit>'))
    half = opened.write({0: Edit("Eins.", True)})
    assert b'approved="no"' in half
    assert b'<target state="needs-translation">' in half
    whole = opened.write({0: Edit("Eins.", True), 1: Edit("Zwei.", True)})
    assert b'approved="yes"' in whole
    assert b'<target state="translated">' in whole


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("codec", "prolog"),
    [
        ("utf-8", ""),
        ("utf-8", '\ufeff<?xml version="1.0" encoding="utf-8"?>\n<!-- a -->\n'),
        ("utf-8", '<!DOCTYPE xliff PUBLIC "-//XLIFF//DTD XLIFF//EN" "a>b.dtd" [<!-- ] -->]>\n'),
        ("utf-16-be", '\ufeff<?xml version="1.0" encoding="UTF-16"?>\n'),
        ("utf-16-le", "\ufeff"),
    ],
)
def test_all_but_the_target_comes_back_byte_for_byte(codec, prolog, end):
    def saved(target):
        body = unit('id="1"', 'state="translated"').replace(">b<", f">{target}<")
        text = xliff(f"\n{body}\n").replace(' version="1.2"', "")  # lxml puts namespaces first.
        return (prolog + text + "\n").replace("\n", end).encode(codec)

    written = document(saved("b")).write({0: Edit("ß\nc", confirmed=True)})
    assert written == saved("ß\nc")
