"""What a check needs beyond one segment's two texts: limits, times, and the other segments."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redraft.formats.file import File
from redraft.projects.checks.files import read_beside, read_translations
from redraft.projects.checks.finding import Translated
from redraft.projects.checks.limits import character_limit
from redraft.text.errors import InputError
from tests.projects.checks.checking import checker

PAIR = "en", "de"


def flagged(segments):
    findings = enumerate(checker().check_all(segments), 1)
    return [(number, finding.check) for number, each in findings for finding in each]


def file(name, text):
    return File(name, text.encode())


def test_xliff_states_limits():
    unit = (
        '<trans-unit id="a" {}><source>Open<x id="1"/></source><target>Öffnen<x id="1"/></target>'
    )
    limits = 'maxwidth="6"', 'maxwidth="5" size-unit="char"', 'maxbytes="6"', ""
    units = "".join(f"{unit.format(limit)}</trans-unit>" for limit in limits)
    grouped = f'<group maxwidth="3">{unit.format("")}</trans-unit></group>'
    other = unit.format('maxwidth="2" size-unit="inch"') + "</trans-unit>"
    text = f'<xliff version="1.2"><file><body>{units}{grouped}{other}</body></file></xliff>'
    segments = read_translations(file("a.xlf", text), PAIR)
    assert flagged(segments) == [(2, "length"), (3, "length"), (5, "length")]


@pytest.mark.parametrize(
    ("note", "limit"),
    [
        ("A button [CHAR LIMIT=12]", 12),
        ("max-length:30", 30),
        ("Max. 20 characters, please", 20),
        ("[CHAR LIMIT=NONE]", None),
        ("max 20 users", None),
    ],
)
def test_a_developers_note_states_a_limit(note, limit):
    assert character_limit(note) == limit


def test_subtitles_must_be_readable_in_time():
    cue = "{0}\n00:00:0{0},000 --> 00:00:0{1},000\n{2}\n\n"
    text = cue.format(1, 2, "Siebzehn Zeichen.") + cue.format(3, 4, "Achtzehn Zeichen!!")
    assert flagged(read_translations(file("a.srt", text), PAIR)) == [(2, "speed")]


def test_one_source_has_one_target_unless_its_context_differs():
    entry = '{}msgid "Open"\nmsgstr "{}"\n\n'
    plural = 'msgid "a file"\nmsgid_plural "a file"\nmsgstr[0] "Datei"\nmsgstr[1] "Dateien"\n'
    po = entry.format("", "Öffnen") + entry.format('msgctxt "state"\n', "Offen") + plural
    assert flagged(read_translations(file("a.po", po), PAIR)) == []
    segments = [Translated("Open", target) for target in ("Auf", "Öffnen", "Öffnen ")]
    assert flagged([*segments, Translated("Open", "Offen", sense=None)]) == [(1, "consistency")]


def test_strings_are_paired_with_their_originals_by_key():
    original = file("en.json", '{"a": "Hello {name}", "b": "Close the door", "c": "Wait"}')
    translation = file("de.json", '{"c": "Warte", "a": "Hallo"}')
    segments = read_beside(translation, original, PAIR)
    assert flagged(segments) == [(1, "placeholders"), (2, "untranslated")]
    with pytest.raises(InputError, match=r"has 1 segments, and en\.txt has 2"):
        read_beside(file("de.txt", "Eins"), file("en.txt", "One\nTwo"), PAIR)


def test_prose_is_paired_by_paragraph():
    original = file("en.md", "# Pumps\n\nWait **now**, and go.\n\nTake 2.")
    translation = file("de.md", "# Pumpen\n\nWarte **jetzt**. Geh dann.\n\nNimm 3.")
    assert set(flagged(read_beside(translation, original, PAIR))) == {(3, "numbers")}


PARTS = [*"{}%<>/&;$:.,'\"-٣²万 \n", "%s", "%1$d", "<b>", "</b>", "{n, plural, one {", "12", "die "]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=12).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS, TEXTS)
def test_any_text_can_be_checked_and_has_its_own_tags_and_numbers(source, target):
    flagged([Translated(source, target)])
    assert {check for _, check in flagged([Translated(source, source)])} <= {"untranslated"}
