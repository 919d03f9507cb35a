"""Plain text. It has nowhere to keep a status, so a translation simply takes its source's place."""

import re
from collections.abc import Mapping

from redraft.formats.documents.segment import Edit, Segment
from redraft.formats.file import File
from redraft.text.sentences import split_sentences


class PlainDocument:
    media_type = "text/plain; charset=utf-8"

    def __init__(self, file: File, lang: str, *, by_sentence: bool) -> None:
        self._text = text = "".join(file.lines())
        if by_sentence:
            self._spans = split_sentences(text, lang)
        else:
            self._spans = [
                line.span() for line in re.finditer(r"[^\r\n]+", text) if line[0].strip()
            ]
        self.segments = [Segment(text[start:end]) for start, end in self._spans]

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        parts = []
        done = 0
        for index in sorted(edits):
            start, end = self._spans[index]
            parts += [self._text[done:start], on_one_line(edits[index].text)]
            done = end
        return "".join([*parts, self._text[done:]]).encode()


def on_one_line(text: str) -> str:
    """A learned target may hold line breaks, which would shift every later line of a file."""
    return re.sub(r"[\r\n]+", " ", text)
