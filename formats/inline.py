"""Inline codes of TMX and XLIFF, as the engine sees them and back.

Whatever its format, a pair of codes becomes `<g id="1">...</g>` and any other `<x id="2"/>`,
numbered in the order of the source. So what is learned from one tool's files serves another's.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from lxml import etree

from redraft.formats.xml import UNWRITABLE, Element, append_text, local_name

CHARACTER = "x-redraft-character"  # The type of a TMX <ph> that holds what XML cannot.

_WRAPPERS = {"g", "pc", "hi"}
_OPENERS = {"bpt", "bx", "sc"}
_CLOSERS = {"ept", "ex", "ec"}
_OPAQUE = {"ph", "it", "ut", "mrk", "x", "sub"} | _OPENERS | _CLOSERS  # They hold code, not text.


@dataclass(slots=True, eq=False)
class _Code:
    start: Element
    end: Element | None = None  # None if it stands alone; `start` itself if that wraps the text.
    number: int = 0

    @property
    def key(self) -> tuple[str, bool, str]:
        """What its twin in the other language has too."""
        start = self.start
        name = start.get("x") or start.get("id") or start.text or _link(start)
        return local_name(start), self.end is None, name


_Piece = str | _Code | None  # None closes the innermost pair.


class Inline:
    """The source and the target of a segment as text, and the codes that their tags stand for."""

    def __init__(self, source: Element, target: Element | None) -> None:
        sides = [_pieces(side) if side is not None else [] for side in (source, target)]
        self._codes: list[_Code] = []
        self._twins: list[_Code] = []  # The target's codes that the source has too.
        self._number(*sides)
        texts = ["".join(piece for piece in side if isinstance(piece, str)) for side in sides]
        self.has_source, self.has_target = (bool(text.strip()) for text in texts)
        # Text may itself look like our tags: they then take a name that it does not use.
        used = re.findall(r"</?[gx](_*)[ >]", "".join(texts))
        self._suffix = "_" * (1 + max(map(len, used))) if used else ""
        self.source, self.target = ("".join(map(self._spell, side)) for side in sides)

    def fill(self, element: Element, text: str, *, own_codes: bool = False) -> None:
        """Make `text` the content of `element`. Each code comes out at most once, well nested.

        The codes are the source's, or with `own_codes` those that the target had in their place.
        """
        element[:], element.text = [], None
        unused = {self._spell(code): code for code in self._codes + self._twins * own_codes}
        known = {*unused, self._spell(None)} if unused else set()
        opened: list[tuple[Element, Element | None]] = []  # Where to go on, and with which code.
        here = element
        for part in re.split(r'(<[gx]_* id="\d+"/?>|</g_*>)', text):
            if part not in known:
                _write_text(here, part)
            elif code := unused.pop(part, None):
                if code.end is code.start:
                    opened.append((here, None))
                    _write_code(here, code.start)
                    here = here[-1]
                    here[:], here.text = [], None
                else:
                    _write_code(here, code.start)
                    opened += [(here, code.end)] if code.end is not None else []
            elif opened and part.startswith("</"):
                here, end = opened.pop()
                _write_code(here, end)
        for here, end in reversed(opened):
            _write_code(here, end)

    def _number(self, source: list[_Piece], target: list[_Piece]) -> None:
        twins: defaultdict[object, deque[_Code]] = defaultdict(deque)
        for side in (source, target):
            for code in (piece for piece in side if isinstance(piece, _Code)):
                if side is target and twins[code.key]:
                    code.number = twins[code.key].popleft().number
                    self._twins.append(code)
                    continue
                self._codes.append(code)
                code.number = len(self._codes)
                if side is source:
                    twins[code.key].append(code)

    def _spell(self, piece: _Piece) -> str:
        if isinstance(piece, str):
            return piece
        if piece is None:
            return f"</g{self._suffix}>"
        if piece.end is None:
            return f'<x{self._suffix} id="{piece.number}"/>'
        return f'<g{self._suffix} id="{piece.number}">'


def blank_text(element: Element) -> None:
    """Take the words out of a segment, and leave its codes."""
    element.text = None
    for child in element:
        child.tail = None
        if local_name(child) and (_wraps_text(child) or local_name(child) == "mrk"):
            blank_text(child)
            child.text = " "  # An empty element of HTML would no longer count as a pair.


def _pieces(element: Element) -> list[_Piece]:
    pieces: list[_Piece] = []
    opened: dict[str, _Code] = {}
    for node in _content(element):
        if isinstance(node, str):
            pieces.append(node)
        elif _wraps_text(node):
            pieces += [_Code(node, node), *_pieces(node), None]
        elif (name := local_name(node)) in _CLOSERS and _link(node) == next(reversed(opened), None):
            opened.popitem()[1].end = node
            pieces.append(None)
        else:
            code = _Code(node)
            pieces.append(code)
            if name in _OPENERS | _CLOSERS:
                opened.pop(_link(node), None)  # Of two pairs that overlap, the outer is left open.
            if name in _OPENERS:
                opened[_link(node)] = code
    return pieces


def _wraps_text(code: Element) -> bool:
    """Some tools put HTML's elements into a segment as they are."""
    name = local_name(code)
    return name in _WRAPPERS or (name not in _OPAQUE and bool(code.text or len(code)))


def _content(element: Element) -> Iterator[str | Element]:
    """Text and codes, seen through comments, term marks and tracked changes."""
    yield element.text or ""
    for child in element:
        name = local_name(child)
        if name == "cp" or child.get("type") == CHARACTER:
            yield _character(child.get("hex") or child.text or "")
        elif name == "mrk" and child.get("mtype") != "protected" and child.get("translate") != "no":
            if not _is_deleted(child):
                yield from _content(child)
        elif name:
            yield child
        yield child.tail or ""


def _is_deleted(mark: Element) -> bool:
    """Trados says so in `mtype`, memoQ in `mq:tctype`, and tools for XLIFF 2 in `type`."""
    kinds = (value for name, value in mark.items() if name.endswith("type"))
    return any(re.search(r"\bdel(ete|eted|etion)?$", kind, re.I) for kind in kinds)


def _link(code: Element) -> str:
    """What the two ends of a pair share."""
    return next(filter(None, map(code.get, ("i", "startRef", "rid", "id"))), "")


def _character(digits: str) -> str:
    point = int(digits, 16) if re.fullmatch(r"[0-9A-Fa-f]{1,6}", digits) else 0xFFFD
    return chr(point) if point < 0xD800 or 0xDFFF < point <= 0x10FFFF else "\ufffd"


def _write_code(parent: Element, code: Element | None) -> None:
    if code is not None:
        parent.append(copy := deepcopy(code))
        copy.tail = None


def _write_text(parent: Element, text: str) -> None:
    namespace = str(parent.tag).rpartition("}")[0].removeprefix("{")
    for index, part in enumerate(UNWRITABLE.split(text)):
        if index % 2 == 0:
            append_text(parent, part)
        elif ":document:2." in namespace:  # XLIFF 1.2 has no way to say a control character.
            etree.SubElement(parent, f"{{{namespace}}}cp", hex=f"{ord(part):04X}")
