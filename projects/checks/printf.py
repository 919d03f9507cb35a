"""printf's conversions. `%s` and `%d` take their values in order, unless numbered as `%2$d`."""

from collections.abc import Sequence
from itertools import count

import regex

from redraft.text.tokens.patterns import PRINTF

_CONVERSION = regex.compile(rf"% (?P<name> \d+\$ | \(\w+\) )? {PRINTF}", regex.VERBOSE)


def is_conversion(tag: str) -> bool:
    return _CONVERSION.fullmatch(tag) is not None


def numbered(tags: Sequence[str]) -> list[str]:
    """The tags with each conversion numbered, as a translation must write them to move them."""
    if any("*" in tag for tag in _ordered(tags)):
        return list(tags)  # A `*` takes a value of its own, which would need a number too.
    numbers = count(1)
    return [f"%{next(numbers)}${tag[1:]}" if is_ordered(tag) else tag for tag in tags]


def renumbering(found: Sequence[str], tags: Sequence[str]) -> list[str]:
    """If `found` are the source's `tags` with conversions moved, those as they must be written."""
    moved, original = _ordered(found), _ordered(tags)
    if moved == original:
        return []
    spellings: dict[str, list[str]] = {}
    for tag, spelling in zip(original, numbered(original), strict=True):
        spellings.setdefault(tag, []).append(spelling)
    return [spellings[tag].pop(0) for tag in moved]


def _ordered(tags: Sequence[str]) -> list[str]:
    return list(filter(is_ordered, tags))


def is_ordered(tag: str) -> bool:
    return bool((conversion := _CONVERSION.fullmatch(tag)) and not conversion["name"])
