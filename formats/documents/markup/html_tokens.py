"""The tags and the text of HTML, with their places in the file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from typing import Literal

from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton

_RAW_TEXT = ("script", "style", "textarea", "title", "xmp")


@dataclass(slots=True)
class Token:
    kind: Literal["start", "end", "empty", "text", "other", "ruby"]
    start: int
    end: int = 0
    name: str = ""
    attributes: dict[str, str] = field(default_factory=dict)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


def tokenize(html: str, offset: int = 0) -> list[Token]:
    """`offset` is where `html` starts in its file. The tokens cover all of it."""
    tokenizer = _Tokenizer(html, offset)
    tokenizer.feed(html)
    # What the parser still waits for is text, or else a tag or a comment that never ends.
    tokenizer.note("other" if tokenizer.rawdata.startswith("<") else "text")
    tokens = tokenizer.tokens
    for token, end in zip(
        tokens, [*(t.start for t in tokens[1:]), offset + len(html)], strict=True
    ):
        token.end = end
    return [token for token in tokens if token.start < token.end]


def without_readings(tokens: list[Token], skeleton: Skeleton) -> Iterator[Token]:
    """Each <ruby> becomes one token, whose attribute `base` has the words that it annotates.

    One with other markup around those words stays as it is, so that no link is lost.
    """
    pending: list[Token] = []
    base, in_reading = "", False
    for token in tokens:
        if token.name == "ruby" and token.kind == "start":
            yield from pending
            pending, base, in_reading = [token], "", False
            continue
        if not pending:
            yield token
            continue
        pending.append(token)
        if token.name in ("rb", "rp", "rt", "rtc"):
            in_reading = token.kind == "start" and token.name != "rb"
        elif token.name == "ruby" and base:
            yield Token("ruby", pending[0].start, token.end, "ruby", {"base": base})
            pending = []
        elif token.kind == "text" and not in_reading:
            base += unescape(skeleton[token.span].strip(" \t\r\n"))
        elif token.name == "ruby" or not (in_reading or token.name == "span"):
            yield from pending
            pending = []
    yield from pending


class _Tokenizer(HTMLParser):
    CDATA_CONTENT_ELEMENTS = _RAW_TEXT  # type: ignore[misc]

    def __init__(self, html: str, offset: int) -> None:
        super().__init__()
        self.tokens: list[Token] = []
        self._lines = [offset, *(offset + found.end() for found in re.finditer("\n", html))]

    def note(
        self, kind: Literal["start", "end", "empty", "text", "other"], name: str = ""
    ) -> Token:
        line, column = self.getpos()
        if not (kind == "text" and self.tokens and self.tokens[-1].kind == "text"):
            self.tokens.append(Token(kind, self._lines[line - 1] + column, name=name))
        return self.tokens[-1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.note("start", tag).attributes = {name: value or "" for name, value in reversed(attrs)}

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self.tokens[-1].kind = "empty"

    def handle_endtag(self, tag: str) -> None:
        self.note("end", tag)

    def handle_data(self, data: str) -> None:
        self.note("text")

    def handle_comment(self, data: str) -> None:
        self.note("other")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Browsers take `<![` for a comment whatever follows, where the parser would raise."""
        if self.rawdata.startswith("<![CDATA[", i):
            return super().parse_marked_section(i, report)
        return self.parse_bogus_comment(i, report)
