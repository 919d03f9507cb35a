"""Where the entries of a file lie, whatever its syntax."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from redraft.formats.documents.core.runs import Span
from redraft.formats.documents.segment import Document, Edit
from redraft.formats.documents.updating.records import Names, digest
from redraft.formats.encoding import Text, line_end_of
from redraft.formats.file import File

_MARK = re.compile(r"Redraft(\d+)Z")
_BLANK = re.compile(r"""\s*(?:""|''|\[\s*\]|\{\s*\}|null|~)?\s*""")


@dataclass(slots=True, eq=False)
class Node:
    """An entry, or with `children` a group of them."""

    key: str
    span: Span
    value: Span  # What is replaced when its text changes.
    children: list["Node"] = field(default_factory=list)
    comma: str = ""  # What parts its children, beside whitespace.
    is_list: bool = False
    is_whole: bool = False  # A program needs all of its children or none, as of a list.
    is_optional: bool = False  # If it is no text, the program takes it from the source's file.
    sign: str = ""  # In a bilingual file, a source that its key does not tell.
    name: str = ""  # Its keys from the root down, which the outline gives it.
    parent: "Node | None" = None

    @property
    def shape(self) -> tuple[bool, bool]:
        """Only entries of the same shape can share their children."""
        return bool(self.children), self.is_list

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> Iterator["Node"]:
        return (it for it in self.walk() if not it.children and it.parent)

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent


class Outline:
    def __init__(
        self, original: Text, root: Node, *, indents: bool = False, is_flat: bool = False
    ) -> None:
        """If the syntax `indents`, an entry's further lines move with its first.

        If it `is_flat`, nothing stands around the entries, so a first one may go at the file's end.
        """
        self.is_flat = is_flat
        self.original, self.text, self.root, self.indents = original, original.text, root, indents
        self.newline = line_end_of(self.text)
        self.nodes: dict[str, Node] = {}
        names = Names()
        for node in root.walk():
            for child in node.children:
                child.parent = node
                child.name = names.next(f"{node.name}.{child.key}" if node.name else child.key)
                self.nodes[child.name] = child

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def digest(self, node: Node) -> str:
        return digest(self[node.value])

    def groups(self, names: Iterable[str]) -> set[str]:
        """The names of all that lies around these entries."""
        nodes = (self.nodes[name] for name in names if name in self.nodes)
        return {it.name for node in nodes for it in node.ancestors()}

    def is_blank(self, node: Node) -> bool:
        return not node.children and bool(_BLANK.fullmatch(self[node.value]))

    def line(self, node: Node | None) -> int:
        return bisect_right(self._lines, node.span.start) if node else 0

    @cached_property
    def _lines(self) -> list[int]:
        return line_starts(self.text)


def line_starts(text: str) -> list[int]:
    return [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]


def probe(
    document: Document, name: str, read: Callable[[File], Outline]
) -> tuple[Outline, dict[str, list[int]]]:
    """The outline that a full translation has, and the indexes of each entry's segments.

    The format's own writer is asked, with a mark in each target. So this holds for plural forms
    that the source lacks, and for whatever else a format makes of its segments.
    """
    marks = {n: Edit(f"Redraft{n}Z {it.source}") for n, it in enumerate(document.segments)}
    outline = read(File(name, document.write(marks)))
    indexes = defaultdict(list)
    for leaf in outline.root.leaves():
        for found in _MARK.finditer(outline.text, *leaf.span):
            if marks.pop(int(found[1]), None):
                indexes[leaf.name].append(int(found[1]))
    for index in list(marks):  # A string that takes only certain values has refused its mark.
        if (key := document.segments[index].key) in outline.nodes:
            indexes[key].append(index)
            del marks[index]
    if marks:
        first = document.segments[min(marks)]
        raise File(name, b"").error(
            f"cannot be kept in step: {first.key or first.source!r} has no place of its own"
        )
    return outline, dict(indexes)
