"""SubStation Alpha subtitles. Each line of dialogue is a cue, and its override blocks are codes."""

import re
from collections.abc import Iterator, Sequence

from redraft.formats.documents.core.looks import LOOKS
from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.core.runs import MARK, Code, Run, Span, Tag, nest, spelled
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.markup.subtitles import NEW_SPEAKER
from redraft.formats.documents.markup.wrapping import wrapped

_EVENTS = re.compile(r"(?<![^\r\n])[ \t]*\[Events\]", re.IGNORECASE)
_LINE = re.compile(r"(?<![^\r\n])[ \t]*(Format|Dialogue):([^\r\n]*)")
_FIELDS = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
# Between `\p1` and `\p0` stand the commands of a drawing.
_MARKUP = re.compile(
    r"\{(?=[^{}]*\\p[1-9])[^{}]*+\}(?>[^{]++|\{(?![^{}]*\\p0)[^{}]*+\})*+"
    r"|\{[^{}]*+\}|(?<! ) *+\\[Nn] *+|\\h"
)
_STYLE = re.compile(r"\{\\([bisu])([01])\}")
# The format has no escapes, so look-alikes stand in where a player would see markup.
_LOOK_ALIKES = str.maketrans("{}\\", "❴❵∖") | {ord("\n"): r"\N", ord("\u00a0"): r"\h"}


class SubStationDocument(TextDocument):
    name = "SubStation Alpha"
    extensions = (".ass", ".ssa")
    media_type = "text/x-ssa"
    is_prose = False

    def _read(self, skeleton: Skeleton) -> None:
        if not (events := _EVENTS.search(skeleton.text)):
            raise self.file.error("has no section [Events], so it is no SubStation Alpha file")
        format = _FIELDS
        for line in _LINE.finditer(skeleton.text, events.end()):
            if line[1] == "Format":
                format = line[2]
                continue
            names = [name.strip().lower() for name in format.split(",")]
            values = line[2].split(",", len(names) - 1)  # Only the text, which is last, has commas.
            if len(values) < len(names):
                raise skeleton.error(
                    f"this line lacks some of its {len(names)} fields", line.start()
                )
            fields = dict(zip(names, map(str.strip, values), strict=True))
            times = f"{fields.get('start', '')} --> {fields.get('end', '')}"
            span = Span(line.end() - len(values[-1]), line.end())
            skeleton.add(span, nest(list(_items(values[-1]))), self._write_cue, note=times)

    def _write_cue(self, runs: Sequence[Run]) -> str:
        lines = wrapped(runs, self.locales.target)
        return self.skeleton.join(lines, lambda text: text.translate(_LOOK_ALIKES))


def _items(text: str) -> Iterator[Run | Tag]:
    done = 0
    for markup in _MARKUP.finditer(text):
        if markup.start() > done:
            yield Run(text[done : markup.start()])
        done = markup.end()
        if style := _STYLE.fullmatch(markup[0]):
            code = Code((markup[0],), look=LOOKS[style[1]], is_style=True)
            yield Tag(style[1], style[2] == "1", code)
        elif markup[0].startswith("{"):
            yield Run(Code((markup[0],), reads=MARK))
        elif markup[0] == r"\h":
            yield spelled("\u00a0", markup[0])
        else:  # Only a change of speaker is a reason to keep a line break.
            yield Run("\n" if NEW_SPEAKER.match(text, done) else " ")
    if text[done:]:
        yield Run(text[done:])
