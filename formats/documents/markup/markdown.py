"""Markdown: the blocks that hold text, and where that text lies in the file."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from markdown_it.token import Token

from redraft.formats.documents.core.monolingual import TextDocument
from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton
from redraft.formats.documents.markup.html import HtmlReader
from redraft.formats.documents.markup.markdown_inline import InlineReader
from redraft.formats.documents.markup.markdown_syntax import PARSER
from redraft.formats.documents.strings.yaml import add_fields
from redraft.formats.limits import check_lines

# The fields of front matter that readers see. The others configure the site.
_SHOWN = {"title", "subtitle", "description", "summary", "excerpt", "abstract", "sidebar_label"}
_TOML_FRONT_MATTER = re.compile(r"(?s)\+\+\+\s.*?[\r\n]\+\+\+(?=\s|\Z)")


class MarkdownDocument(TextDocument):
    name = "Markdown"
    extensions = (".md", ".markdown")
    media_type = "text/markdown"

    def _read(self, skeleton: Skeleton) -> None:
        text = skeleton.text
        check_lines(text, self.file.name)
        if settings := _TOML_FRONT_MATTER.match(text):
            text = re.sub(r"[^\r\n]", " ", settings[0]) + text[settings.end() :]
        self._lines = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text)), len(text)]
        references: dict[str, Any] = {}
        tokens = PARSER.parse(text, references)
        html = HtmlReader(skeleton, self.locales)
        done = 0
        for parent, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
            if not token.map:
                continue
            first, last = token.map
            block = Span(self._lines[first], self._lines[min(last, len(self._lines) - 1)])
            if token.type == "front_matter":
                add_fields(skeleton, Span(self._lines[1], self._lines[last - 1]), _SHOWN)
            elif token.type == "definition":
                InlineReader(skeleton, self.locales, references).add_title(block)
            elif token.type in ("inline", "html_block") and token.content.strip():
                in_cell = parent.type in ("th_open", "td_open")
                content = token.content.replace("|", r"\|") if in_cell else token.content
                if not (pieces := list(self._locate(content, first, done, in_cell))):
                    continue
                start, done = pieces[0].start, pieces[-1].end
                if token.type == "html_block":
                    html.read(self._masked(pieces), start)
                elif html.is_translating:
                    reader = InlineReader(skeleton, self.locales, references, in_cell=in_cell)
                    reader.add(self._masked(pieces), start, token.meta.get("note", ""))

    def _locate(self, content: str, first: int, done: int, in_cell: bool) -> Iterator[Span]:
        """Where each line of a block's content lies, without the marks of the blocks around it."""
        text = self.skeleton.text
        for number, line in enumerate(content.split("\n"), first):
            if line := line.lstrip():
                start, end = max(self._lines[number], done), self._lines[number + 1]
                # A cell is the next in its row. Other content ends its line, but for a closing `#`.
                at = (text.find if in_cell else text.rfind)(line, start, end)
                if at >= 0:
                    yield Span(at, at + len(line))

    def _masked(self, lines: list[Span]) -> str:
        """The lines at their true offsets, with spaces in place of what the file has between."""
        parts = [self.skeleton[lines[0]]]
        for before, line in pairwise(lines):
            parts += ["\n".ljust(line.start - before.end), self.skeleton[line]]
        return "".join(parts)
