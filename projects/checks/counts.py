"""The placeholder that shows a plural's number. A form for one number may do without it."""

import re
from collections.abc import Sequence

from redraft.projects.checks.pair import Pair
from redraft.projects.checks.printf import is_ordered
from redraft.text.numbers.spelled import implies_one, is_spelled

_COUNT = re.compile(
    r"%(?:\d\$|\(\w+\))?[-'0-9]*(?:ll?|z|h)?[diu]|%L?n|#|%arg"
    r"|.*(?:count|num|amount|quantity|total|\bn\b).*",
    re.IGNORECASE,
)
_SELECTOR = re.compile(r"\{\s*(\w+)\s*,\s*(?:plural|selectordinal)\b")


def is_count(tag: str) -> bool:
    """By its type or its name."""
    return bool(_COUNT.fullmatch(tag))


def without_count(pair: Pair, wanted: Sequence[str], found: Sequence[str]) -> Sequence[str]:
    """The `wanted` tags, less the count if the translation may leave that out, and does."""
    missing = [tag for tag in dict.fromkeys(wanted) if tag not in found]
    if pair.number is None or len(missing) != 1 or not _may_be_count(missing[0], pair):
        return wanted
    later = wanted[wanted.index(missing[0]) + 1 :]
    if is_ordered(missing[0]) and any(map(is_ordered, later)):
        return wanted  # The next would take its value.
    return [tag for tag in wanted if tag != missing[0]]


def counts_of_messages(source: str) -> set[str]:
    """The ways in which ICU's plurals may show their number."""
    names = _SELECTOR.findall(source)
    return {"#", *(f"{{{name}}}" for name in names)} if names else set()


def _may_be_count(tag: str, pair: Pair) -> bool:
    """If none has a telling name, it stands before a word in a source that names no number."""
    if any(map(is_count, pair.tags)):
        return is_count(tag)
    prose, lang = pair.source.prose, pair.source.lang
    has_number = is_spelled(1, prose, lang) or implies_one(prose, lang) or "1" in prose
    is_before_word = re.search(rf"{re.escape(tag)} ?\w", pair.source.text)
    return bool(is_before_word) and not (pair.number == 1 and has_number)
