"""A parser for messages with branches, which tells their syntax from their text.

    ICU           {n, plural, one {# file} other {# files}}
    ChoiceFormat  {0,choice,0#no files|1#one file}
    Fluent        { $n -> [one] one file *[other] { $n } files }

In each, the syntax is a head that ends with the first key, a separator for each further key, and a
tail. So long as those stay in order, any text between them makes a valid message. The formats' own
parsers do not fit here: a string comes with no word of its format, and may be in none.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import regex

from redraft.text.tokens.patterns import FLUENT_CALL
from redraft.text.tokens.token import Kind, Region, Token

_MAX_DEPTH = 12  # Of braces. Each level of messages is tokenised anew when it is translated.

_ICU_KEY = r"\s*+ =?+ [\w.\-]++ \s*+ \{"
_CHOICE_KEY = r"\s*+ -?+ (?: [\d.]++ | ∞ ) \s*+ [\#<≤]"
_FLUENT_KEY = r"\*?+ \[ \s*+ [\w.\-]++ \s*+ \]"
_HEAD = rf"""
    (?P<icu> \{{ \s*+ \w++ \s*+,\s*+ (?: plural | selectordinal | select ) \s*+,
             (?: \s*+ offset \s*+:\s*+ \d++ )?+ {_ICU_KEY} )
  | (?P<choice> \{{ \s*+ \w++ \s*+,\s*+ choice \s*+, {_CHOICE_KEY} )
  | \{{ \s*+ (?: {FLUENT_CALL} | [$\-]?+ \w++ (?: [.\-]\w++ )*+ ) \s*+ -> [\ \t]*+
    (?: (?P<fluent> \r?\n \s*+ {_FLUENT_KEY} ) | (?P<fluent_line> {_FLUENT_KEY} ) )
"""
# Quoted syntax, as in '{' or { "{" }, is text.
_QUOTED = r"""(?<!') ' [{}|]++ ' | \{ \ *+ " (?: [^"\\\n] | \\. ){0,64}+ " \ *+ \}"""


# The separator and the tail of a message, by what its opening brace began.
_INSIDE = {
    "icu": (rf"\}} {_ICU_KEY}", r"\} \s*+ \}"),
    "choice": (rf"\| {_CHOICE_KEY}", r"\}"),
    "fluent": (rf"(?= [*\[] ) (?<= \n\ * | \n\t+ ) {_FLUENT_KEY}", r"\}"),
    "fluent_line": (_FLUENT_KEY, r"\}"),
    "brace": ("(?!)", r"\}"),
}


@cache
def _steps(inside: str | None) -> regex.Pattern[str]:
    """What to look for next. Most texts have no message, so it is compiled on first use."""
    if inside is None:
        return regex.compile(_HEAD, regex.VERBOSE)
    separator, tail = _INSIDE[inside]
    return regex.compile(
        rf"""{_HEAD} | (?P<quoted> {_QUOTED} ) | (?P<brace> \{{ )
        | (?P<separator> {separator} ) | (?P<tail> {tail} ) | (?P<stray> \}} )""",
        regex.VERBOSE,
    )


def find_syntax(text: str) -> list[Region]:
    """The heads, separators and tails of the messages that are complete."""
    found: list[Region] = []
    pending: list[Region] = []
    stack: list[str] = []
    position = 0
    while step := _steps(stack[-1] if stack else None).search(text, position):
        name, position = step.lastgroup or "", step.end()
        if name in _INSIDE:
            stack.append(name)
        if name == "stray" or len(stack) > _MAX_DEPTH:
            stack, pending = [], []
            continue
        if name != "quoted" and stack[-1] != "brace":
            pending.append(Region(*step.span(), Kind.SYNTAX))
        if name == "tail":
            stack.pop()
        if not stack:
            found += pending
            pending = []
    return found


def depth_change(syntax: str) -> int:
    """1 for the head of a message, -1 for its tail, 0 between two branches."""
    return syntax.startswith("{") - syntax.endswith("}")


def outside_messages(tokens: Sequence[Token]) -> Iterator[int]:
    """The tokens before which a cut would leave every message whole."""
    depth = 0
    for index, token in enumerate(tokens):
        if not depth:
            yield index
        if token.kind is Kind.SYNTAX:
            depth += depth_change(token.surface)


def outer_messages(tokens: Sequence[Token]) -> list[list[Token]]:
    """The syntax of each message that is inside no other, from its head to its tail."""
    messages: list[list[Token]] = []
    depth = 0
    for token in tokens:
        if token.kind is Kind.SYNTAX:
            before, depth = depth, depth + depth_change(token.surface)
            if not before:
                messages.append([])
            if max(before, depth) == 1:
                messages[-1].append(token)
    return messages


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
