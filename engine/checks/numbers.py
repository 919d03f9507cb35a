"""Numbers that a translation has lost or added.

A number may change its separators and digits (1,500.5 is 1.500,5 and ١٥٠٠٫٥), its magnitude
(30,000 is 3万), its clock (5 p.m. is 17 Uhr) and its century (the 1990s are the 90er), or become
a word.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from redraft.engine.checks.finding import Fault
from redraft.engine.checks.numerals import is_spelled, magnitude
from redraft.engine.checks.pair import Pair, Side

_NUMBER = re.compile(
    r"""(?: (?<![^\s(]) (?<!\d\ ) [-−–] )?+ \d++
        (?: [.,'’٬\u00a0\u2009\u202f\ ] \d{3} (?!\d) | 万 \d{4} )*+  # Groups of digits.
        (?: [.,:٫] \d++ )*+  # The further parts of a fraction, a date or a time.
    """,
    re.VERBOSE,
)
_DIGITS = re.compile(r"\d+")
_GROUPING = re.compile(r"(?<=\d)[^\d:](?=\d{3}\b)|万")
_IDLE_ZEROS = re.compile(r"^0+\B|(?:[^\d:]0+|:00)$")  # But `2:0` is a score.
_NAME = re.compile(r"(?<=[A-Z]{2}-)\d+")  # As in COVID-19, which other languages do not number.
_IN_WORD = re.compile(r"(?<=[A-Za-z])\d+")
_PM = re.compile(r"(?:\s?(?:-|–|to|and)\s?[\d:.]{1,5})?\s?p\.?\s?m\b", re.IGNORECASE)
_DECADE = re.compile(r"['’]?s\b|er|年代")
_MOST = 50
_LONGEST = 18  # Digits. A longer number is no amount.


class _Number(NamedTuple):
    written: str
    value: str  # In ASCII, with no grouping, and with a point for any other separator.
    also: str | None = None  # Another value that it may have in a translation.
    factor: int = 1  # Of a word such as `million` after it.


def check_numbers(pair: Pair) -> Iterator[Fault]:
    source, target = pair.source, pair.target
    if not source.text:
        return
    ours, theirs = _read(source), _read(target)
    lost, added = _surplus(ours, theirs), _surplus(theirs, ours)
    if not lost and not added:
        return
    for is_same in _is_equal, _is_equivalent:
        _cancel(lost, added, is_same)
    _cancel_parts(lost, added)
    _cancel_parts(added, lost)
    for number in _unspelled(lost, source, target):
        yield Fault("numbers", f"The number {number} is missing.", number)
    for number in _unspelled(added, target, source):
        if lost or number not in _NAME.findall(target.prose):
            yield Fault("numbers", f"The number {number} is not in the source.", number)


def _read(side: Side) -> list[_Number]:
    found = _NUMBER.finditer(side.prose) if _DIGITS.search(side.prose) else ()
    return [_number(match[0], side, match.end()) for match in found]


def _number(written: str, side: Side, end: int) -> _Number:
    value = _value(written)
    whole, point, rest = value.partition(".")
    if len(whole) <= 2 and _PM.match(side.prose, end):
        return _Number(written, value, f"{int(whole) % 12 + 12}{point}{rest}")
    if len(value) == 4 and _DECADE.match(side.prose, end):
        return _Number(written, value, value[2:])
    factor, words = magnitude(side.prose, end, side.lang)
    if factor == 1 or "." in rest or len(value) > _LONGEST:
        return _Number(written, value)
    scaled = f"{(Decimal(value) * factor).normalize():f}"
    if words.isascii() and len(words.strip()) == 1:  # `5 m` may as well be metres.
        return _Number(written, value, scaled)
    return _Number(written + words, value, scaled, factor)


def _value(written: str) -> str:
    plain = "".join(str(int(c)) if c.isdecimal() else c for c in _GROUPING.sub("", written))
    sign = "-" * (plain[0] in "-−–")
    return sign + re.sub(r"\D", ".", _IDLE_ZEROS.sub("", plain.lstrip("-−–")))


def _surplus(ours: list[_Number], theirs: list[_Number]) -> list[_Number]:
    """The first of those that have no plain twin. Each is then compared with all the rest."""
    stock = Counter((number.value, number.factor) for number in theirs)
    surplus = []
    for number in ours:
        stock[number.value, number.factor] -= 1
        if stock[number.value, number.factor] < 0:
            surplus.append(number)
    return surplus[:_MOST]


def _is_equal(one: _Number, other: _Number) -> bool:
    """A billion is no `Billion`. Where one side has no such word, it may have an unknown one."""
    return one.value == other.value and len({one.factor, other.factor} - {1}) < 2


def _is_equivalent(one: _Number, other: _Number) -> bool:
    if one.value == other.also or one.also == other.value:
        return True
    # Two amounts may meet halfway, but the 1930s are not the 1330s.
    return max(one.factor, other.factor) > 1 and one.also == other.also


def _cancel(
    ours: list[_Number], theirs: list[_Number], is_same: Callable[[_Number, _Number], bool]
) -> None:
    """Takes each number that has a twin out of both lists."""
    for number in list(ours):
        if twin := next((other for other in theirs if is_same(number, other)), None):
            ours.remove(number)
            theirs.remove(twin)


def _cancel_parts(ours: list[_Number], theirs: list[_Number]) -> None:
    """`7.3.2026` is `2026-03-07`, and `5 100-watt bulbs` has two numbers."""

    def parts(number: _Number) -> list[_Number]:
        return sorted(_Number("", _value(part)) for part in _DIGITS.findall(number.written))

    for number in [each for each in ours if len(parts(each)) > 1]:
        own, rest = parts(number), list(theirs)
        twins = [other for other in theirs if parts(other) == own]
        if len(own) > 2 and twins:  # A date, in another order.
            ours.remove(number)
            theirs.remove(twins[0])
            continue
        _cancel(own, rest, _is_equal)
        if not own:
            ours.remove(number)
            theirs[:] = rest


def _unspelled(numbers: list[_Number], own: Side, other: Side) -> Iterator[str]:
    """Those that the other side does not have in words either.

    `Q3` may become `the third quarter`, but in `sda3, the third` that word is spoken for.
    """
    for number in numbers:
        values = filter(None, (number.value, number.also))
        wholes = [int(value) for value in values if value.isdigit() and len(value) <= _LONGEST]
        if number.written in _IN_WORD.findall(own.prose):
            wholes = [whole for whole in wholes if not is_spelled(whole, own.prose, own.lang)]
        if not any(is_spelled(whole, other.prose, other.lang) for whole in wholes):
            yield number.written
