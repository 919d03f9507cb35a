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
_BLANK = rf"(?>[ \t]*+{_END})++"
_NEXT_CUE = rf"(?:[ \t]*+\d++[ \t]*+{_END}(?>{_BLANK})?+)?{_TIMES}"
# After a blank line may also come a cue's name, one of WebVTT's blocks, or a last stray number.
_NEXT_BLOCK = rf"[^\r\n]++{_END}{_TIMES}|(?:NOTE|STYLE|REGION)(?!\S)|\d++\s*+\Z"
# Any other blank line is part of the cue: YouTube writes them, and so do careless conversions.
_CUE = re.compile(
    rf"(?<![^\r\n])({_TIMES})"
    rf"((?>{_END}(?>{_BLANK}(?!{_NEXT_BLOCK}))?+(?!{_NEXT_CUE})[ \t]*+[^\r\n]++)*+)"
)
_READING = re.compile(r"<rt>[^<>]*+(?:</rt>)?|</?ruby>")  # It goes with the source's characters.
NEW_SPEAKER = re.compile(r"(?><[^<>]*>|\{\\[^{}]*\})*+(?:[-–—]|>>|&gt;&gt;)|<v[ .]")


class SubRipDocument(TextDocument):
    name = "SubRip"
    extensions: ClassVar[tuple[str, ...]] = (".srt",)
    media_type = "application/x-subrip"
    is_prose = False

    _tag = re.compile(r"<(/?)([A-Za-z]++)[^<>]*>|\{\\[^{}]*\}")

    def _read(self, skeleton: Skeleton) -> None:
        is_webvtt = skeleton.text.startswith("WEBVTT")
        cues = list(_CUE.finditer(skeleton.text))
        if not cues and skeleton.text.strip() and not is_webvtt:
            raise self.file.error("has no line of times such as 00:00:01,000 --> 00:00:02,500")
        for cue in cues:
            start = cue.end() - len(cue[2].lstrip(" \t\r\n"))
            times = " ".join(cue[1].replace("-->", " --> ").split()[:3])
            runs = nest(list(self._items(skeleton.text[start : cue.end()])))
            skeleton.add(Span(start, cue.end()), runs, self._write_cue, note=times)

    def _items(self, cue: str) -> Iterator[Run | Tag]:
        first, *lines = (line.strip() for line in re.split(r"[\r\n]\s*", _READING.sub("", cue)))
        # Only a change of speaker is a reason to keep a line break.
        text = first + "".join(("\n" if NEW_SPEAKER.match(line) else " ") + line for line in lines)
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
        lines = self.skeleton.join(wrapped(runs, self.locales.target), self._escape).split("\n")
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
