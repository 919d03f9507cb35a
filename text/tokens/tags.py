"""Paired tags: hidden from the decoder, then projected into its output along the links."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

import regex

from redraft.text.tokens.delimiters import pair_name
from redraft.text.tokens.token import LAYOUT, Kind, Token

_KIND = attrgetter("kind")
_TAG_NAME = regex.compile(r"(?:<|&lt;|\[)/?([\w:.\-]+)")
_MAX_DEPTH = 50  # Projection costs depth times length. Deeper tags count as stray ones.


@dataclass(slots=True)
class Element:
    """A pair of tags around the visible tokens from `start` up to `end`."""

    open: Token
    close: Token
    start: int
    end: int
    children: list["Element"] = field(default_factory=list)


def match_tags(tokens: Sequence[Token]) -> dict[int, int]:
    """The index of the closing tag of each opening tag that has one. Pairs never cross."""
    closers = {}
    stack: list[tuple[str, int]] = []
    waiting: Counter[str] = Counter()
    for index, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            stack.append((_name(token), index))
            waiting[stack[-1][0]] += 1
        elif token.kind is Kind.CLOSE and waiting[name := _name(token)]:
            while True:
                opened, opener = stack.pop()
                waiting[opened] -= 1
                if opened == name:
                    closers[opener] = index
                    break
    return closers


def hide_pairs(text: str, tokens: list[Token]) -> tuple[list[Token], list[Element]]:
    """The tokens that the decoder sees, and the outermost elements around them.

    A pair with nothing in it becomes one standalone tag.
    """
    if tokens and tokens[-1].kind is Kind.END:
        tokens = tokens[:-1]
    if Kind.CLOSE not in map(_KIND, tokens):
        return tokens, []
    closers = match_tags(tokens)
    visible: list[Token] = []
    roots: list[Element] = []
    stack: list[Element] = []
    space, closed = "", False
    for index, token in enumerate(tokens):
        space = space or token.space
        if index in closers and len(stack) < _MAX_DEPTH:
            stack.append(Element(token, tokens[closers[index]], len(visible), len(visible)))
            # In `<li>one</li><li>two</li>` it is the tags that part the words.
            if closed and visible[-1].kind is Kind.WORD:
                space = space or " "
            continue
        if stack and token is stack[-1].close:
            element = stack.pop()
            element.end = len(visible)
            if element.start < element.end:
                (stack[-1].children if stack else roots).append(element)
                closed = True
                continue
            start = element.open.start
            token = Token(text[start : token.end], "", start, Kind.TAG)
        visible.append(token._replace(space=space))
        space, closed = "", False
    return visible, roots


def walk(elements: Sequence[Element]) -> Iterator[Element]:
    """Every element, in the order of the opening tags."""
    for element in elements:
        yield element
        yield from walk(element.children)


def project(
    elements: Sequence[Element],
    linked: Sequence[Sequence[int]],
    source: tuple[int, int],
    target: tuple[int, int],
) -> Iterator[tuple[int, Token]]:
    """Each tag in writing order, with the index of the target word that it stands before.

    `linked` gives the source tokens of each target word. The elements lie within the range
    `source`, and are placed within the range `target`, so they nest whatever the links are.
    """
    if not elements:
        return
    ranges = _place(elements, linked, source, target)
    for (start, end), element in sorted(zip(ranges, elements, strict=True), key=lambda x: x[0]):
        yield start, element.open
        yield from project(element.children, linked, (element.start, element.end), (start, end))
        yield end, element.close


def _place(
    siblings: Sequence[Element],
    linked: Sequence[Sequence[int]],
    source: tuple[int, int],
    target: tuple[int, int],
) -> list[tuple[int, int]]:
    """Disjoint target ranges: for each sibling, its longest run that no other interrupts."""
    if (siblings[0].start, siblings[0].end) == source:
        return [target]
    owner = {i: n for n, element in enumerate(siblings) for i in range(element.start, element.end)}
    claims = [
        (min(owners), word)
        for word in range(*target)
        if (owners := [owner[i] for i in linked[word] if i in owner])
    ]
    runs: dict[int, list[int]] = {}
    for sibling, claimed in groupby(claims, key=lambda claim: claim[0]):
        runs[sibling] = max(runs.get(sibling, []), [word for _, word in claimed], key=len)
    ranges: list[tuple[int, int]] = []
    for sibling in range(len(siblings)):
        if run := runs.get(sibling):
            ranges.append((run[0], run[-1] + 1))
        else:  # Its words were dropped: the pair stays, empty.
            position = ranges[-1][1] if ranges else target[0]
            ranges.append((position, position))
    return ranges


def tag_name(token: Token) -> str | None:
    """`p` for `<p class="a">` or `</P>`. None for Markdown's marks, and for all else."""
    found = _TAG_NAME.match(token.surface) if token.kind in LAYOUT else None
    return found[1].lower() if found else None


def _name(tag: Token) -> str:
    return f"<{name}>" if (name := tag_name(tag)) else pair_name(tag.surface)
