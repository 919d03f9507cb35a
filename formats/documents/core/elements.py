"""XML elements that know where they lie in their file, which lxml's do not. Expat parses them."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from xml.parsers import expat

from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.core.skeleton import Skeleton

_CHUNK = 1 << 16
_MAX_DEPTH = 200
_EMPTY_ELEMENTS = re.compile(r"(?><\w[^<>]*+(?<=/)>)++(?=</)")
_START_TAG = re.compile(r"""<(?>[^"'>]++|"[^"]*+"|'[^']*+')*+>""")


@dataclass(slots=True, eq=False)
class Node:
    prefix: str  # With its colon, if there is one.
    name: str
    attributes: dict[str, str]
    parent: "Node | None"
    start: int
    inner_start: int
    comment: str  # The comment just before it.
    content: list["Node | str"]
    inner_end: int = 0
    end: int = 0

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def inner(self) -> Span:
        return Span(self.inner_start, self.inner_end)

    @property
    def start_tag(self) -> Span:
        return Span(self.start, self.inner_start)

    @property
    def end_tag(self) -> Span:
        return Span(self.inner_end, self.end)

    @property
    def text(self) -> str:
        if len(self.content) == 1 and isinstance(only := self.content[0], str):
            return only
        return "".join([item if isinstance(item, str) else item.text for item in self.content])

    def get(self, name: str) -> str:
        """An attribute by its name without a prefix; empty if there is none."""
        return next((v for k, v in self.attributes.items() if k.rpartition(":")[2] == name), "")

    def children(self, name: str = "") -> list["Node"]:
        return [n for n in self.content if isinstance(n, Node) and (not name or n.name == name)]

    def find(self, name: str) -> "Node | None":
        for item in self.content:
            if isinstance(item, Node) and item.name == name:
                return item
        return None

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator["Node"]:
        stack = [self]
        while stack:
            yield (node := stack.pop())
            for item in reversed(node.content):
                if isinstance(item, Node):
                    stack.append(item)


def elements(skeleton: Skeleton, names: Container[str], unread: str = "") -> Iterator[Node]:
    """The outermost elements of these names, each whole. No others are kept but as ancestors.

    Elements named `unread` may lack their content, which saves time: see `with_content`.
    """
    return _parse(skeleton, _Reader(skeleton, Span(0, len(skeleton.text)), names, unread))


def with_content(skeleton: Skeleton, node: Node) -> Node:
    [whole] = _parse(skeleton, _Reader(skeleton, node.span, {node.name}, ""))
    return whole


def _parse(skeleton: Skeleton, reader: "_Reader") -> Iterator[Node]:
    try:
        end = 0
        while end <= len(reader.data):
            # Expat reads an unfinished tag anew with each chunk, so they grow within a huge one.
            start, end = end, end + max(_CHUNK, end - reader.parser.CurrentByteIndex)
            reader.parser.Parse(reader.data[start:end], end > len(reader.data))
            yield from reader.found
            reader.found.clear()
    except expat.ExpatError as error:
        cause = f"broken or incomplete XML: {expat.ErrorString(error.code)}"
        raise skeleton.file.error(cause, error.lineno) from None
    finally:
        del reader.parser  # The two refer to each other, and would keep the file's bytes alive.


def _split(qualified: str) -> tuple[str, str]:
    prefix, colon, name = qualified.rpartition(":")
    return prefix + colon, name


class _Reader:
    def __init__(self, skeleton: Skeleton, span: Span, names: Container[str], unread: str) -> None:
        self.data = skeleton[span].encode()
        self.found: list[Node] = []
        self._skeleton, self._names, self._unread = skeleton, names, unread
        self._skipped = 0  # How many children of an unread element are still to end.
        self._pieces: list[str] = []  # The text since the last tag.
        self._split = cache(_split)
        self._stack: list[Node] = []
        self._kept: Node | None = None  # The wanted element that is being read.
        self._comment = ""
        self._bytes, self._characters = 0, span.start
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.CommentHandler = self._pieces.append, self._remember
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity

    def _offset(self) -> int:
        """Expat counts bytes, and a skeleton characters."""
        reached = self.parser.CurrentByteIndex
        self._characters += len(self.data[self._bytes : reached].decode())
        self._bytes = reached
        return self._characters

    def _start(self, qualified: str, attributes: dict[str, str]) -> None:
        if self._pieces:
            self._take_text()
        start, text, stack = self._offset(), self._skeleton.text, self._stack
        tag = _START_TAG.match(text, start)
        assert tag
        prefix, name = self._split(qualified)
        parent = stack[-1] if stack else None
        node = Node(prefix, name, attributes, parent, start, tag.end(), self._comment, [])
        self._comment = ""
        if self._kept and parent:
            parent.content.append(node)
        elif name in self._names:
            self._kept = node
        stack.append(node)
        if len(stack) > _MAX_DEPTH:
            raise self._skeleton.error(f"elements are nested more than {_MAX_DEPTH} deep", start)
        if name == self._unread and text[tag.end() - 2] != "/":
            self._skip(node)

    def _skip(self, node: Node) -> None:
        """Only if all of its children are empty, so that their number says where it ends."""
        if children := _EMPTY_ELEMENTS.match(self._skeleton.text, node.inner_start):
            self._skipped = children[0].count("<")
            self.parser.StartElementHandler = None

    def _end(self, qualified: str) -> None:
        if self._skipped:
            self._skipped -= 1
            if not self._skipped:
                self.parser.StartElementHandler = self._start
            return
        if self._pieces:
            self._take_text()
        node, text = self._stack.pop(), self._skeleton.text
        if text[node.inner_start - 2] == "/":
            node.inner_end = node.end = node.inner_start
        else:
            node.inner_end = self._offset()
            node.end = text.index(">", node.inner_end) + 1
        self._comment = ""
        if node is self._kept:
            self.found.append(node)
            self._kept = None

    def _take_text(self) -> None:
        if self._kept:
            self._stack[-1].content.append("".join(self._pieces))
        self._pieces.clear()

    def _remember(self, comment: str) -> None:
        self._comment = comment.strip()

    def _refuse_entity(self, name: str, *details: Any) -> None:
        cause = f"uses the entity {name}; write its text out instead"
        raise self._skeleton.file.error(cause, self.parser.CurrentLineNumber)
