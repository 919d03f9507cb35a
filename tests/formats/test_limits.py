"""A file past a limit is refused for the work that it takes to reach the limit."""

import pytest

from redraft.formats.documents.core import cutting
from redraft.formats.documents.opening import open_document
from redraft.formats.limits import Limits, limited_to
from redraft.text.cutting.sentences import split_sentences
from redraft.text.errors import InputError
from redraft.text.pacing import paced_by

XLIFF = '<xliff version="1.2"><file source-language="en"><body>{}</body></file></xliff>'
DOCUMENTS = {
    "lines.txt": ("{}", "Word {n}\n"),
    "line.txt": ("{}", "It is word number {n}. "),
    "a.html": ("<body>{}</body>", "<p>Word {n}</p>"),
    "a.md": ("{}", "Word {n}\n\n"),
    "a.ftl": ("{}", "key{n} = Word\n"),
    "a.yml": ("{}", "key{n}: Word\n"),
    "a.properties": ("{}", "key{n}=Word\n"),
    "a.po": ("{}", 'msgid "Word {n}"\nmsgstr ""\n\n'),
    "a.xlf": (XLIFF, '<trans-unit id="{n}"><source>Word</source></trans-unit>'),
}


def segments(name, count):
    frame, part = DOCUMENTS[name]
    text = frame.format("".join(part.format(n=n) for n in range(count)))
    return open_document(text.encode(), name, "en", "de").segments


@pytest.mark.parametrize("name", DOCUMENTS)
def test_reading_stops_at_the_segment_limit(name, monkeypatch):
    monkeypatch.setattr(cutting, "_WINDOW", 1000)
    steps = []
    with limited_to(Limits(segments=150)):
        assert len(segments(name, 150)) == 150
        with (
            paced_by(lambda: steps.append(1)),
            pytest.raises(InputError, match="over 150 segments"),
        ):
            segments(name, 1500)
    assert len(steps) < 12


def test_sentences_are_the_same_whatever_the_window(monkeypatch):
    text = 'Dr. No left, e.g. at 5 p.m. today. "Why?" <b>Ask. Him.</b> Fine!\nA line\n\n' * 40
    for window in (400, 577, 1000):
        monkeypatch.setattr(cutting, "_WINDOW", window)
        assert list(cutting.iter_sentences(text, "en")) == split_sentences(text, "en")
