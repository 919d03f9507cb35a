"""SubRip and WebVTT. A cue is one segment, and its translation is wrapped anew."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from redraft.formats.documents.core.looks import LOOKS
from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.core.runs import MARK, Code, Run, Span, Tag, nest
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.markup.wrapping import wrapped

_TIMES = r"[ \t]*\d[\d:.,]*+[ \t]*-->[^\r\n]*+"
_END = r"(?>\r{0,2}\n|\r)"  # A file that was converted twice has two CRs.
# The text ends at an empty line, or else at the next cue's number or times. A careless conversion
# of line ends leaves a file double-spaced.
_CUE, _DOUBLE_SPACED_CUE = (
    re.compile(
        rf"(?<![^\r\n])({_TIMES})((?:{end}(?!(?:\d+[ \t]*{end})?{_TIMES})[ \t]*+[^\r\n]++)*+)"
    )
    for end in (_END, _END * 2)
)
_ADJACENT_LINES = re.compile(rf"[^\r\n]{_END}[^\r\n]")
_NEW_SPEAKER = re.compile(r"(?:<[^<>]*>|\{\\[^{}]*\})*+(?:[-–—]|>>|&gt;&gt;)|<v[ .]")


class SubRipDocument(TextDocument):
    name = "SubRip"
    extensions: ClassVar[tuple[str, ...]] = (".srt",)
    media_type = "application/x-subrip"
    is_prose = False

    _tag = re.compile(r"<(/?)([A-Za-z]++)[^<>]*>|\{\\[^{}]*\}")

    def _read(self, skeleton: Skeleton) -> None:
        is_webvtt = skeleton.text.startswith("WEBVTT")
        is_double_spaced = not (is_webvtt or _ADJACENT_LINES.search(skeleton.text))
        cues = list((_DOUBLE_SPACED_CUE if is_double_spaced else _CUE).finditer(skeleton.text))
        if not cues and skeleton.text.strip() and not is_webvtt:
            raise self.file.error("has no line of times such as 00:00:01,000 --> 00:00:02,500")
        for cue in cues:
            start = cue.end() - len(cue[2].lstrip("\r\n"))
            times = " ".join(cue[1].replace("-->", " --> ").split()[:3])
            runs = nest(list(self._items(skeleton.text[start : cue.end()])))
            skeleton.add(Span(start, cue.end()), runs, self._write_cue, note=times)

    def _items(self, cue: str) -> Iterator[Run | Tag]:
        first, *lines = (line.strip() for line in re.split(r"[\r\n]+", cue))
        # Only a change of speaker is a reason to keep a line break.
        text = first + "".join(("\n" if _NEW_SPEAKER.match(line) else " ") + line for line in lines)
        done = 0
        for tag in self._tag.finditer(text):
            yield from self._text(text[done : tag.start()])
            if name := (tag[2] or "").lower():
                yield Tag(
                    name, not tag[1], Code((tag[0],), look=LOOKS.get(name, ""), is_style=True)
                )
            else:
                yield Run(Code((tag[0],), reads=MARK))
            done = tag.end()
        yield from self._text(text[done:])

    def _text(self, raw: str) -> list[Run]:
        return [Run(raw)] if raw else []

    def _escape(self, text: str) -> str:
        """SubRip has no escapes, so look-alikes stand in where a player would see markup."""
        text = self._tag.sub(lambda tag: tag[0].translate(str.maketrans("<>\\", "‹›∖")), text)
        return re.sub("<(?=[A-Za-z/])", "‹", text).replace("-->", "→")

    def _write_cue(self, runs: Sequence[Run]) -> str:
        lines = self.skeleton.join(wrapped(runs), self._escape).split("\n")
        return self.skeleton.newline.join(line.strip() for line in lines if line.strip())


class WebVttDocument(SubRipDocument):
    name = "WebVTT"
    extensions = (".vtt",)
    media_type = "text/vtt"

    _tag = re.compile(r"<(/?)([A-Za-z]*+)[^<>]*>")

    def _read(self, skeleton: Skeleton) -> None:
        super()._read(skeleton)
        if stated := re.match(r"WEBVTT.*(?:\r?\n.+)*?\r?\nLanguage: *([\w-]+)", skeleton.text):
            skeleton.replace(Span(*stated.span(1)), self.locales.target)

    def _text(self, raw: str) -> list[Run]:
        return super()._text(html.unescape(raw))

    def _escape(self, text: str) -> str:
        return html.escape(text, quote=False)
