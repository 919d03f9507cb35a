"""The numbers of a text by their values, so that two languages' can be compared.

A number may change its separators and digits (1,500.5 is 1.500,5 and ١٥٠٠٫٥), its magnitude
(30,000 is 3万), its clock (5 p.m. is 17 Uhr) and its century (the 1990s are the 90er).
"""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from redraft.text.numbers.spelled import magnitude

LONGEST = 18  # Digits. A longer number is no amount.
_NUMBER = re.compile(
    r"""(?> (?<![^\s(]) (?<!\d\ ) [-−–] )?+ \d++
        (?> [.,'’٬\u00a0\u2009\u202f\ ] \d{3} (?!\d) | 万 \d{4} )*+  # Groups of digits.
        (?> [.,:٫] \d++ )*+  # The further parts of a fraction, a date or a time.
        (?> \s?h\s?\d\d (?!\d) )?+  # The minutes of `14 h 30`.
    """,
    re.VERBOSE,
)
_DIGIT = re.compile(r"\d")
_HOURS = re.compile(r"\s?h\s?")
_GROUPING = re.compile(r"(?<=\d)[^\d:](?=\d{3}\b)|万")
_IDLE_ZEROS = re.compile(r"^0+\B|(?:[^\d:]0+|:00)$")  # But `2:0` is a score.
_PM = re.compile(r"(?:\s?(?:-|–|to|and)\s?[\d:.]{1,5})?\s?p\.?\s?m\b", re.IGNORECASE)
_DECADE = re.compile(r"['’]?s\b|er|年代")
_MOST = 50


class Amount(NamedTuple):
    written: str
    value: str  # In ASCII, with no grouping, and with a point for any other separator.
    also: str | None = None  # Another value that it may have in a translation.
    factor: int = 1  # Of a word such as `million` after it.
    start: int = 0  # Its offset in the text.

    def covers(self, offset: int) -> bool:
        return self.start <= offset < self.start + len(self.written)


def read_amounts(text: str, lang: str) -> list[Amount]:
    found = _NUMBER.finditer(text) if _DIGIT.search(text) else ()
    return [
        _amount(match[0], text, match.end(), lang)._replace(start=match.start()) for match in found
    ]


def value_of(written: str) -> str:
    written = _HOURS.sub(":", written)
    plain = "".join(str(int(c)) if c.isdecimal() else c for c in _GROUPING.sub("", written))
    sign = "-" * (plain[0] in "-−–")
    return sign + re.sub(r"\D", ".", _IDLE_ZEROS.sub("", plain.lstrip("-−–")))


def surplus(ours: list[Amount], theirs: list[Amount]) -> list[Amount]:
    """The first of those that have no plain twin. Each is then compared with all the rest."""
    stock = Counter((number.value, number.factor) for number in theirs)
    surplus = []
    for number in ours:
        stock[number.value, number.factor] -= 1
        if stock[number.value, number.factor] < 0:
            surplus.append(number)
    return surplus[:_MOST]


def is_equivalent(one: Amount, other: Amount) -> bool:
    if one.value == other.also or one.also == other.value:
        return True
    # Two amounts may meet halfway, but the 1930s are not the 1330s.
    return max(one.factor, other.factor) > 1 and one.also == other.also


def conversions(ours: list[Amount], theirs: list[Amount]) -> Iterator[tuple[Amount, Amount]]:
    """The pairs that say the same with other digits."""
    spare = surplus(theirs, ours)
    for amount in surplus(ours, theirs):
        if twin := next((other for other in spare if is_equivalent(amount, other)), None):
            spare.remove(twin)
            yield amount, twin


def _amount(written: str, text: str, end: int, lang: str) -> Amount:
    value = value_of(written)
    whole, point, rest = value.partition(".")
    if len(whole) <= 2 and _PM.match(text, end):
        return Amount(written, value, f"{int(whole) % 12 + 12}{point}{rest}")
    if len(value) == 4 and _DECADE.match(text, end):
        return Amount(written, value, value[2:])
    factor, words = magnitude(text, end, lang)
    if factor == 1 or "." in rest or len(value) > LONGEST:
        return Amount(written, value)
    scaled = f"{(Decimal(value) * factor).normalize():f}"
    if words.isascii() and len(words.strip()) == 1:  # `5 m` may as well be metres.
        return Amount(written, value, scaled)
    return Amount(written + words, value, scaled, factor)
