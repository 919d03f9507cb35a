"""Taking some entries from one file into another, in the layout of the one that receives them."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from redraft.formats.documents.updating.outline import Node, Outline

_REMARK = re.compile(
    r"[ \t]*(?:(?:#|//)[^\r\n]*|<!--[^\r\n]*?-->|/\*[^\r\n]*?\*/)(?=[ \t]*(?:[\r\n]|\Z))"
)
_COMMA = re.compile(r"(?>\s|//[^\r\n]*|/\*(?s:.*?)\*/)*+,")
_BREAK = re.compile(r"\r\n?|\n")


@dataclass(slots=True)
class _Item:
    name: str
    before: str  # Whitespace, and any comments on lines of their own.
    body: str
    remark: str = ""  # A comment at the end of its line.


def graft(old: Outline, new: Outline, put: Collection[str], drop: Collection[str]) -> str:
    """The old text, with the new one's entries in `put`, and without those in `drop`."""
    return _Graft(old, new, put, drop).text(old.root)


class _Graft:
    def __init__(
        self, old: Outline, new: Outline, put: Collection[str], drop: Collection[str]
    ) -> None:
        self.old, self.new = old, new
        self.put, self.drop = {*put, *new.groups(put)}, set(drop)
        self.touched = self.put | self.drop | old.groups(drop)

    def text(self, group: Node) -> str:
        """With what has changed among its children."""
        old, twin = self.old, self.new.nodes.get(group.name) if group.parent else self.new.root
        head, items, last_comma, tail = _split(old, group)
        usual, kept, passed = self._usual_gap(group, items), [], None
        for child, item in zip(group.children, items, strict=True):
            if passed is not None:
                item.before = _joined_gaps(passed, item.before, is_first=not kept)
            body = self._child(child) if child.name in self.touched else item.body
            passed = item.before if body is None else None
            if body is not None:
                kept.append(replace(item, body=body))
        if group.parent and not kept and not (twin and twin.name in self.put):
            return ""
        first = _space(kept[0].before if kept else items[0].before) if items else usual
        kept = self._with_new(kept, twin, usual, first) if twin else kept
        commas = [group.comma] * (len(kept) - 1) + [last_comma]
        parts = (
            it.before + it.body + comma + it.remark for it, comma in zip(kept, commas, strict=False)
        )
        return head + "".join(parts) + (passed or "").rstrip() + tail

    def _child(self, node: Node) -> str | None:
        old, twin = self.old, self.new.nodes.get(node.name)
        is_put = twin is not None and node.name in self.put
        if node.name in self.drop and not is_put:
            return None
        if node.children and (not is_put or (twin and twin.shape == node.shape)):
            return self.text(node) or None
        assert twin
        if node.children or twin.children or not old[node.value] or not self.new[twin.value]:
            return self._taken(twin, _column(old, node))
        value = self._fitted(self.new[twin.value], _column(old, node) - _column(self.new, twin))
        return (
            old.text[node.span.start : node.value.start]
            + value
            + old.text[node.value.end : node.span.end]
        )

    def _with_new(self, kept: list[_Item], twin: Node, usual: str, first: str) -> list[_Item]:
        """Each new entry follows the one that it follows in the source."""
        present, previous = {it.name for it in kept}, None
        after: dict[str | None, list[_Item]] = {}
        column = len(_BREAK.split(usual)[-1])
        for child in twin.children:
            if child.name in present:
                previous = child.name
            elif child.name in self.put and not self._stands_elsewhere(child):
                item = _Item(child.name, usual, self._taken(child, column))
                after.setdefault(previous, []).append(item)
        if start := after.get(None):
            # Comments at the top of a file stay there.
            start[0].before = kept[0].before if kept else first
            if kept:
                kept[0].before = usual
        return [*(start or ()), *(each for it in kept for each in (it, *after.get(it.name, ())))]

    def _stands_elsewhere(self, node: Node) -> bool:
        """One file may nest the keys that another joins with dots."""
        return all(
            it.name in self.old.nodes and not self.old.nodes[it.name].children
            for it in node.leaves()
            if it.name in self.put
        )

    def _taken(self, node: Node, column: int) -> str:
        """An entry of the new file, with only the children that are to be put."""
        new = self.new
        unwanted = [it.name for it in node.leaves() if it.name not in self.put]
        text = _Graft(new, new, (), unwanted).text(node) if unwanted else new[node.span]
        return self._fitted(text, column - _column(new, node))

    def _fitted(self, text: str, shift: int) -> str:
        first, *rest = _BREAK.split(text)
        if shift and self.old.indents and "\t" not in text:
            rest = [" " * shift + it if shift > 0 else it.removeprefix(" " * -shift) for it in rest]
        return self.old.newline.join([first, *rest])

    def _usual_gap(self, group: Node, items: list[_Item]) -> str:
        """The whitespace that most entries have before them."""
        gaps = [_space(it.before) for it in items[1:]]
        if gaps:
            return max(dict.fromkeys(gaps), key=gaps.count)
        gap = _space(items[0].before) if items else ""
        if _BREAK.search(gap) or group.comma:
            return gap or " "
        if self.old.indents and items:
            return self.old.newline + " " * _column(self.old, group.children[0])
        *_, theirs = [None, *_split(self.new, self.new.nodes.get(group.name, self.new.root))[1]]
        gap = _space(theirs.before) if theirs else ""
        return self._fitted(gap if _BREAK.search(gap) else "\n", 0)


def _split(outline: Outline, group: Node) -> tuple[str, list[_Item], str, str]:
    """A group's text before its children, the children, a comma after the last, and the rest."""
    text, items, comma = outline.text, [], ""
    start = group.children[0].span.start if group.children else group.span.end
    done = group.span.start + len(text[group.span.start : start].rstrip())
    head = text[group.span.start : done]
    for child in group.children:
        item, done = (
            _Item(child.name, text[done : child.span.start], outline[child.span]),
            child.span.end,
        )
        found = _COMMA.match(text, done, group.span.end) if group.comma else None
        comma = group.comma if found else ""
        if found:
            item.body, done = item.body + found[0][:-1], found.end()
        if remark := _REMARK.match(text, done, group.span.end):
            item.remark, done = remark[0], remark.end()
        items.append(item)
    return head, items, comma, text[done : group.span.end]


def _joined_gaps(removed: str, own: str, *, is_first: bool) -> str:
    """What stands before an entry once the one before it is removed. No comment goes."""
    if own.strip():
        start = removed if is_first else max(_space(removed), own[: -len(own.lstrip())], key=len)
        return (removed if removed.strip() else start) + own.lstrip()
    return removed if is_first or removed.strip() else max(own, removed, key=len)


def _space(gap: str) -> str:
    return gap[len(gap.rstrip()) :]


def _column(outline: Outline, node: Node) -> int:
    return node.span.start - outline.text.rfind(outline.newline[-1], 0, node.span.start) - 1
