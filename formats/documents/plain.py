"""Plain text: one unit, whose layout lies between the segments."""

import re
from collections.abc import Iterable, Mapping
from itertools import starmap

from redraft.formats.documents.core.cutting import iter_sentences
from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.core.runs import Run, Span, plain_text
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.units import TextUnit
from redraft.formats.documents.segment import Edit
from redraft.formats.limits import check_lines

_UNIT = "text"


class PlainDocument(TextDocument):
    name = "plain text"
    extensions = (".txt",)
    media_type = "text/plain"

    def cut_into_lines(self) -> None:
        lines = (line for line in re.finditer(r"[^\r\n]+", self.skeleton.text) if line[0].strip())
        self.recut(f"{_UNIT}:{line.start()}-{line.end()}" for line in lines)

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        return super().write({index: Edit(on_one_line(e.text)) for index, e in edits.items()})

    def _read(self, skeleton: Skeleton) -> None:
        check_lines(skeleton.text, self.file.name)
        self.units.by_id[_UNIT] = unit = TextUnit([Run(skeleton.text)])
        skeleton.place(unit, Span(0, len(skeleton.text)), plain_text)

    def _cut(self, unit: TextUnit) -> Iterable[Span]:
        return starmap(Span, iter_sentences(unit.plain, self.locales.source))


def on_one_line(text: str) -> str:
    """A learned target may hold line breaks, which would shift every later line of a file."""
    return re.sub(r"[\r\n]+", " ", text)
