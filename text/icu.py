"""The syntax of ICU plural and select messages, told apart from the text in their branches.

In `{n, plural, one {# file} other {# files}}` the syntax is `{n, plural, one {`, `} other {`
and `}}`. So long as those stay in order, any text between them makes a valid message.
"""

from collections.abc import Sequence

import regex

from redraft.text.tokens import Kind, Token

_SELECTOR = r"\s*+=?[\w.\-]++\s*+\{"
_HEAD = regex.compile(
    r"\{\s*+\w++\s*+,\s*+(?:plural|selectordinal|select)\s*+,(?:\s*+offset:\s*+\d++)?" + _SELECTOR
)
_STEP = regex.compile(
    rf"(?P<head>{_HEAD.pattern})|\{{[^{{}}]*+\}}|(?P<next>\}}{_SELECTOR})|(?P<tail>\}}\s*+\}})"
    r"|(?P<count>\#)"
)


def find_syntax(text: str) -> list[tuple[int, int, Kind]]:
    """The spans of the syntax of each complete message, and of the `#` in its branches."""
    if "{" not in text or not _HEAD.search(text):
        return []
    spans: list[tuple[int, int, Kind]] = []
    depth = complete = 0
    for step in _STEP.finditer(text):
        depth += step.lastgroup == "head"
        if depth and step.lastgroup:
            spans.append((*step.span(), Kind.PLACEHOLDER if step["count"] else Kind.SYNTAX))
            depth -= step.lastgroup == "tail"
            if not depth:
                complete = len(spans)
    return spans[:complete]


def depth_change(syntax: str) -> int:
    """1 for the head of a message, -1 for its tail, 0 between two branches."""
    return syntax.startswith("{") - syntax.endswith("}")


def message_zones(tokens: Sequence[Token]) -> list[tuple[int, int]]:
    """The token range of each message, and of each branch that holds something."""
    zones = []
    messages: list[list[int]] = []
    for index, token in enumerate(tokens):
        if token.kind is not Kind.SYNTAX:
            continue
        change = depth_change(token.surface)
        if change > 0:
            messages.append([])
        elif messages[-1][-1] + 1 < index:
            zones.append((messages[-1][-1] + 1, index))
        messages[-1].append(index)
        if change < 0:
            zones.append((messages.pop()[0], index + 1))
    return zones
