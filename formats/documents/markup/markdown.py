"""Markdown: the blocks that hold text, and where that text lies in the file."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any, ClassVar

from markdown_it.token import Token

from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.markup import front_matter
from redraft.formats.documents.markup.html import HtmlReader
from redraft.formats.documents.markup.markdown_anchors import Anchors
from redraft.formats.documents.markup.markdown_inline import InlineReader
from redraft.formats.documents.markup.markdown_syntax import MARKDOWN, MDX
from redraft.formats.documents.markup.markdown_templates import with_plain_addresses
from redraft.formats.documents.markup.mdx_syntax import add_properties
from redraft.formats.documents.strings.yaml import add_fields
from redraft.formats.limits import check_lines

_FIELD = re.compile(r"(?<![^\r\n])(---|\+\+\+|\w[\w-]*(?= *[:=]))")


class MarkdownDocument(TextDocument):
    name = "Markdown"
    extensions: ClassVar[tuple[str, ...]] = (".md", ".markdown")
    media_type = "text/markdown"

    _parser = MARKDOWN

    def _read(self, skeleton: Skeleton) -> None:
        self._text = text = with_plain_addresses(skeleton.text)
        check_lines(text, self.file.name)
        self.blocks: dict[int, str] = {}  # The kind of each, by where its first line starts.
        if settings := front_matter.TOML.match(text):
            self._add_fields(Span(*settings.span()))
            front_matter.add_toml_fields(skeleton, Span(*settings.span(1)))
            text = re.sub(r"[^\r\n]", " ", settings[0]) + text[settings.end() :]
        self._lines = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text)), len(text)]
        references: dict[str, Any] = {}
        tokens = self._parser.parse(text, references)
        html, anchors = HtmlReader(skeleton, self.locales, has_templates=True), Anchors(skeleton)
        reader = partial(InlineReader, skeleton, self.locales, self._parser, references)
        done = 0
        for parent, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
            if not token.map:
                continue
            first, last = token.map
            block = Span(self._lines[first], self._lines[min(last, len(self._lines) - 1)])
            if token.nesting == 0 and token.type != "front_matter":
                kind = parent.tag if token.type == "inline" else token.type
                self.blocks.setdefault(block.start, f"{kind or token.type}:{token.level}")
            if token.type == "front_matter":
                self._add_fields(block)
                add_fields(
                    skeleton, Span(self._lines[1], self._lines[last - 1]), front_matter.SHOWN
                )
            elif token.type == "definition":
                reader().add_title(block)
            elif token.type == "jsx_block":
                add_properties(skeleton, block)
            elif token.type in ("inline", "html_block") and token.content.strip():
                in_cell = parent.type in ("th_open", "td_open")
                content = token.content.replace("|", r"\|") if in_cell else token.content
                if not (pieces := list(self._locate(content, first, done, in_cell))):
                    continue
                start, done = pieces[0].start, pieces[-1].end
                if token.type == "html_block":
                    html.read(self._masked(pieces), start)
                elif html.is_translating:
                    note = token.meta.get("note", "")
                    unit = reader(in_cell).add(self._masked(pieces), start, note)
                    if parent.type == "heading_open":
                        anchors.keep(unit, start)

    def _add_fields(self, span: Span) -> None:
        """Each field of the front matter is a block, and so is the line at either end."""
        for found in _FIELD.finditer(self._text, *span):
            self.blocks[found.start()] = f"field:{found[1]}"

    def _locate(self, content: str, first: int, done: int, in_cell: bool) -> Iterator[Span]:
        """Where each line of a block's content lies, without the marks of the blocks around it."""
        text = self._text
        for number, line in enumerate(content.split("\n"), first):
            if line := line.lstrip():
                start, end = max(self._lines[number], done), self._lines[number + 1]
                # A cell is the next in its row. Other content ends its line, but for a closing `#`.
                at = (text.find if in_cell else text.rfind)(line, start, end)
                if at >= 0:
                    yield Span(at, at + len(line))

    def _masked(self, lines: list[Span]) -> str:
        """The lines at their true offsets, with spaces in place of what the file has between."""
        parts = [self._text[slice(*lines[0])]]
        for before, line in pairwise(lines):
            parts += ["\n".ljust(line.start - before.end), self._text[slice(*line)]]
        return "".join(parts)


class MdxDocument(MarkdownDocument):
    name = "MDX"
    extensions = (".mdx",)
    media_type = "text/mdx"

    _parser = MDX
