import pytest

from redraft.text.errors import InputError
from tests.formats.documents.translating import opened, sources, translated

TIMES = "00:00:01,000 --> 00:00:02,500"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n", "\r"])
def test_a_cue_is_one_segment_and_only_its_text_changes(end):
    cues = f"1\n{TIMES}\n{{\\an8}}<i>Go on.\nNow.</i>\n\n2\n{TIMES}\n- Who?\n- Me.\n3\n{TIMES}\n♪\n"
    cues = cues.replace("\n", end)
    assert sources("a.srt", cues) == ["Go on. Now.", "- Who?\n- Me."]
    expected = (
        cues.replace(f"Go on.{end}Now.", "GO ON. NOW.").replace("Who", "WHO").replace("Me", "ME")
    )
    assert translated("a.srt", cues) == expected


@pytest.mark.parametrize(
    ("translation", "lines"),
    [
        (
            "Dieser Satz ist für eine einzige Zeile viel zu lang.",
            "Dieser Satz ist für eine\neinzige Zeile viel zu lang.",
        ),
        (
            "这个句子对于一行字幕来说实在是太长了，必须分成两行。",
            "这个句子对于一行字幕来说实\n在是太长了，必须分成两行。",
        ),
        (f"Eins\n\n2\n{TIMES}\n<b>", "Eins\n2\n00:00:01,000 → 00:00:02,500\n‹b›"),
    ],
)
def test_a_translation_is_wrapped_and_stays_within_its_cue(translation, lines):
    assert translated("a.srt", f"1\n{TIMES}\nText\n", translation) == f"1\n{TIMES}\n{lines}\n"


def test_webvtt_keeps_its_notes_styles_settings_and_voices():
    head = "WEBVTT\n\nNOTE a remark\n\nSTYLE\n::cue { color: red }\n\n"
    head += "intro\n00:01.000 --> 00:02.000 line:0\n"
    written = translated("a.vtt", head + "<v Ann>Tom &amp; <c.loud>Jo</c>\n")
    assert written == head + "<v Ann>TOM &amp; <c.loud>JO</c>\n"


def test_a_file_without_cues_is_refused():
    with pytest.raises(InputError, match="no line of times"):
        opened("a.srt", "Just text.")


def test_a_double_spaced_file_is_read():
    text = "1\n0:01,0 --> 0:02,0\nOne\ntwo\n\n2\n0:03,0 --> 0:04,0\nThree\n".replace("\n", "\n\n")
    assert translated("a.srt", text) == text.upper().replace("ONE\n\n", "ONE ")


def test_cues_without_text_give_no_segments():
    assert not opened("a.srt", "1\n0:01,0 --> 0:02,0\n\n2\n0:03,0 --> 0:04,0\n").segments


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.vtt",
            "WEBVTT\n\n00:01.000 --> 00:02.000\n \n{}\n\nNOTE x\n\n"
            "id\n00:02.000 --> 00:03.000\n{}\n \n",
        ),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n\n{}\n\n2\n00:00:02,000 --> 00:00:03,000\n{}\n",
        ),
    ],
)
def test_a_cue_may_have_a_blank_line(name, text):
    assert translated(name, text.format("a\n\nb", "c")) == text.format("A B", "C")


def test_a_long_cue_with_no_spaces_is_broken_between_words():
    words = ["วันนี้", "อากาศ", "ดี", "มาก", "เรา", "จึง", "ไป", "เที่ยว", "ทะเล", "กับ", "ครอบครัว"] * 2
    cue = translated("a.srt", "00:00:01,000 --> 00:00:02,000\na", "".join(words), "th")
    _, first, second = cue.split("\n")
    assert first + second == "".join(words)
    assert first in ("".join(words[:count]) for count in range(8, 15))


EVENTS = """[Script Info]
Title: x

[Events]
Format: Layer, Start, End, Style, Text
Comment: 0,0:00:00.00,0:00:01.00,main,x
Dialogue: 0,0:00:01.00,0:00:02.50,main,{}
Dialogue: 0,0:00:03.00,0:00:04.00,main,{{\\p1}}m 0 0 l 9 9{{\\p0}}
"""


def test_substation_keeps_its_fields_overrides_and_drawings():
    text = EVENTS.format(r"{\an8}a, {\i1}b{\i0}\Nc\N- d")
    [cue] = opened("a.ass", text).segments
    assert (cue.source, cue.note) == ('a, <g id="1">b</g> c\n- d', "0:00:01.00 --> 0:00:02.50")
    assert translated("a.ass", text) == EVENTS.format(r"{\an8}A, {\i1}B{\i0} C\N- D")
    assert translated("a.ass", EVENTS.format("a"), "{x}\n") == EVENTS.format(r"❴x❵\N")
