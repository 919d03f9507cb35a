"""Apple's `.strings` files."""

import re
from collections.abc import Iterator

from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton

_COMMENT = r"//[^\r\n]*+|/\*(?>.*?\*/)"
_GAP = rf"(?>\s++|{_COMMENT})*+"
_STRING = r'"(?>[^"\\]++|\\.)*+"|[\w.$:/-]++'
_ENTRY = re.compile(
    rf"({_GAP})(?:\Z|({_STRING}){_GAP}(?:={_GAP}({_STRING}){_GAP})?;(?:[ \t]*+//([^\r\n]*+))?)",
    re.DOTALL,
)
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
_NO_COMMENT = "No comment provided by engineer."  # What Xcode writes for none.


class AppleStringsDocument(TextDocument):
    name = "Apple strings"
    extensions = (".strings",)
    media_type = "text/plain"
    is_prose = False

    def _read(self, skeleton: Skeleton) -> None:
        for entry in entries_in(skeleton):
            comments = [*re.findall(_COMMENT, entry[1], re.DOTALL)[-1:], entry[4] or ""]
            notes = (comment.strip("/* \t\r\n") for comment in comments)
            note = "\n".join(note for note in notes if note not in ("", _NO_COMMENT))
            key, value = unquote(entry[2]), unquote(entry[3])
            skeleton.add_string(Span(*entry.span(3)), value, _quote, key=key, note=note)


def entries_in(skeleton: Skeleton) -> Iterator[re.Match[str]]:
    """Each has the groups: what stands before it, its key, its value, and a comment after it."""
    text, done = skeleton.text, 0
    while done < len(text):
        entry = _ENTRY.match(text, done)
        if not entry:
            at = len(text) - len(re.sub(_GAP, "", text[done:], count=1, flags=re.DOTALL))
            raise skeleton.error('expected an entry such as "key" = "text";', at)
        if entry[3]:
            yield entry
        done = entry.end()


def unquote(string: str) -> str:
    def unescape(found: re.Match[str]) -> str:
        if found[1]:
            return chr(int(found[1], 16))
        return {"n": "\n", "r": "\r", "t": "\t"}.get(found[2], found[2])

    inner = string[1:-1] if string.startswith('"') else string
    return re.sub(r"(?s)\\(?:[Uu]([0-9a-fA-F]{4})|(.))", unescape, inner)


def _quote(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
