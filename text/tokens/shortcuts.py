"""Keyboard shortcuts, such as `Ctrl+Shift+S`."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from redraft.text.tokens.token import Token

_MODIFIER = r"""
    (?i: altgr | alt | cmdorctrl | cmd | command | control | ctrl | fn | meta | option | opt
       | rawctrl | shift | super | win | strg | umschalttaste | umschalt | maj | maiusc | mayús )
"""
_KEY = r"(?: (?i: page | num | arrow ) \ (?= [\p{Lu}\d+\-*/] ) )? (?: \w++ | \S ) (?: \ Arrow )?+"
_CHORD = rf"(?: (?: {_MODIFIER} \ ?+ [+\-] \ ?+ ){{1,4}} | [⌘⌥⇧⌃]{{1,4}}+ \+? ) {_KEY}"
# Keys that are no likely heading of a column.
_LONE_KEY = r"F\d\d?+ | Backspace | Del | Enter | Esc | Ins | PgDn | PgUp | Entf | Suppr"

SHORTCUT = regex.compile(
    rf"(?: (?<!\w) | (?<=\\t) ) (?: {_CHORD} (?: ,?+ \ {_CHORD} ){{0,2}} | (?: {_LONE_KEY} ) \b )",
    regex.VERBOSE,
)
_IS_MODIFIER = regex.compile(_MODIFIER, regex.VERBOSE)


def find_shortcuts(tokens: Sequence[Token]) -> list[tuple[int, int]]:
    """The token range of each one in a sentence. The names of its keys may be translated."""
    found: list[tuple[int, int]] = []
    for index, (plus, key) in enumerate(pairwise(tokens[1:])):
        is_joint = plus.surface == "+" and not plus.space and not key.space
        if is_joint and _IS_MODIFIER.fullmatch(tokens[index].surface):
            start = found.pop()[0] if found and found[-1][1] > index else index
            found.append((start, index + 3))
    return found
