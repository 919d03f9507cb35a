"""The runs of a Markdown paragraph, heading or cell."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from redraft.formats.documents.core.locales import Locales
from redraft.formats.documents.core.looks import LOOKS
from redraft.formats.documents.core.runs import BREAK, MARK, Code, Run, Span, Tag, nest, spelled
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.core.units import TextUnit
from redraft.formats.documents.markup.html import HtmlReader
from redraft.formats.documents.markup.html_tokens import tokenize
from redraft.formats.documents.markup.markdown_writing import write_inline
from redraft.formats.documents.markup.mdx_syntax import TAG, add_properties

# What sites add to Markdown: a task's box, an alert's kind, a wiki's link.
_EXTENSION = re.compile(r"(\A\[[ xX]\](?= )|\A\[![A-Za-z]+\]|\[\[[^\[\]]+\]\])")
_TITLE = re.compile(r"""\s("(?>[^"\\]|\\.)*+"|'(?>[^'\\]|\\.)*+')\s*+\)?\Z""")


class InlineReader:
    def __init__(
        self,
        skeleton: Skeleton,
        locales: Locales,
        parser: MarkdownIt,
        references: dict[str, Any],
        in_cell: bool = False,
    ) -> None:
        self._skeleton, self._references, self._in_cell = skeleton, references, in_cell
        self._parser = parser
        self._html = HtmlReader(skeleton, locales)
        self._titled: list[Span] = []
        self._components: list[Span] = []
        self._pictures: list[tuple[str, int]] = []

    def add(self, text: str, offset: int, note: str = "") -> TextUnit:
        """Add the unit of `text`, which starts at `offset` in the file, and the units within it."""
        tokens = self._parser.inline.parse(text, self._parser, self._references, [])
        runs = nest(_with_attributes(self._items(tokens, text, offset)))
        write = partial(
            write_inline, self._skeleton, self._parser, self._references, self._in_cell, bool(note)
        )
        unit = self._skeleton.add(Span(offset, offset + len(text)), runs, write, note=note)
        self._html.add_attributes()
        pictures, titled, self._pictures, self._titled = self._pictures, self._titled, [], []
        for description, start in pictures:
            self.add(description, start, "Description of a picture")
        for span in titled:
            self.add_title(span)
        components, self._components = self._components, []
        for span in components:
            add_properties(self._skeleton, span)
        return unit

    def add_title(self, target: Span) -> None:
        """Add the title, if there is one, that ends a link's target or its definition."""
        if title := _TITLE.search(self._skeleton.text, *target):
            text = " ".join(unescapeAll(title[1][1:-1]).split())
            self._skeleton.add_string(Span(*title.span(1)), text, _quote, note="Title of a link")

    def _items(self, tokens: list[Token], text: str, offset: int) -> Iterator[Run | Tag]:
        in_autolink = False
        for token in tokens:
            start, end = token.meta.get("span", (0, 0))
            if token.type in ("softbreak", "hardbreak") and text[start] == "\n":
                while text[start - 1 : start] == " ":
                    start -= 1
            span = Span(offset + start, offset + end)
            if token.markup == "autolink":
                if in_autolink := token.type == "link_open":
                    yield Run(Code((span,), look=text[start + 1 : end - 1]))
            elif token.type == "text":
                yield from () if in_autolink else self._text(token.content)
            elif token.type == "html_inline":
                for tag in tokenize(text[start:end], span.start):
                    yield self._html.code(tag) or Run(Code((tag.span,), reads=BREAK))
            else:
                yield self._code(token, span, offset, text)

    def _text(self, text: str) -> Iterator[Run]:
        if not self._html.is_translating:
            yield Run(Code((text,), look=text))
            return
        for index, part in enumerate(_EXTENSION.split(text)):
            if index % 2 == 0:
                yield from [Run(part)] if part else []
            elif part.startswith("[["):
                yield Run(Code((part,), look=part))
            else:
                yield Run(Code((part,), look=part, reads=MARK))

    def _code(self, token: Token, span: Span, offset: int, text: str) -> Run | Tag:
        label_end = offset + token.meta["label"] if token.type in ("image", "link_close") else 0
        match token.type:
            case "text_special" if self._html.is_translating:
                return spelled(token.content, span)
            case "softbreak":
                return spelled(" ", span)
            case "hardbreak":
                return Run(Code((span,), look="↵", reads=BREAK))
            case "footnote_ref":
                return Run(Code((span,), look="footnote", reads=MARK))
            case "attributes":
                return Run(Code((span,), look=token.content, reads=MARK))
            case "jsx" if tag := TAG.match(token.content):
                self._components.append(span)
                if token.content.endswith("/>") and not tag[1]:
                    return Run(Code((span,), look=tag[2]))
                return Tag(f"<{tag[2]}", not tag[1], Code((span,)))
            case "link_open":
                return Tag("link", True, Code(("[",), look="link"))
            case "link_close":
                target = Span(label_end, span.end)
                self._titled.append(target)
                if self._skeleton[target] in ("]", "][]"):  # Its words name the link's definition.
                    label = " ".join(text[span.start + 1 - offset : label_end - offset].split())
                    return Tag("link", False, Code((f"][{label}]",)))
                return Tag("link", False, Code((target,)))
            case "image":
                if self._skeleton[target := Span(label_end, span.end)] not in ("]", "][]"):
                    self._pictures.append((token.content, span.start + 2))
                    self._titled.append(target)
                return Run(Code((span,), look="image", reads=MARK))
        if token.nesting:
            code = Code((token.markup,), look=LOOKS[token.tag], is_style=True)
            return Tag(token.markup, token.nesting > 0, code)
        return Run(Code((span,), look=token.content))


def _with_attributes(items: Iterable[Run | Tag]) -> list[Run | Tag]:
    """Attributes join the end of the link before them, so that no translation parts the two."""
    joined: list[Run | Tag] = []
    for item in items:
        match joined[-1:], item:
            case [Tag("link", False, end)], Run(Code() as code) if _are_attributes(code):
                joined[-1] = Tag("link", False, replace(end, open=end.open + code.open))
            case _:
                joined.append(item)
    return joined


def _are_attributes(code: Code) -> bool:
    return code.reads == MARK and code.look.startswith("{")


def _quote(title: str) -> str:
    return '"' + re.sub(r'[\\"|]|&(?=#?\w+;)', r"\\\g<0>", " ".join(title.split())) + '"'
