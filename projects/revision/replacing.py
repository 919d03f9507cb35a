"""Find and replace in translations. A tag or placeholder is never found, lost or cut."""

import math
import time
from dataclasses import dataclass

import regex

from redraft.formats.documents.chips import CHIPS, find_tags
from redraft.text.errors import InputError
from redraft.text.tokens.patterns import UNSPACED
from redraft.text.tokens.tokenizer import Kind, tokenize

PATIENCE = 1.0  # Seconds, for matching in all texts, beside what their length allows.
_A_TEXT, _A_CHARACTER = 1e-4, 2e-6  # Seconds. A plain search takes a small part of that.
_MOST_COPIES = 20_000  # Compiling writes out `x{n}` as n copies, and no time limit covers that.

_COUNTED = regex.compile(r"(?<=(.?))\{(\d+)", regex.DOTALL)
# The flag x would let spaces hide a count, and a recursion can fill the memory within a second.
_REFUSED = regex.compile(r"\(\?(?:[\w-]*x|R|[+-]?\d|&|P[>&])|\\g<")
_REFERENCE = regex.compile(r"[$\\](\d)|\$(\$)|\\(\\)")
_LETTER = rf"[\w--[{UNSPACED}]]"
_FIRST_MASK = 0xF0000  # Of a plane for private use.
_MASK = regex.compile(r"[\U000f0000-\U000ffffd]")


@dataclass(frozen=True, slots=True)
class Search:
    find: str
    replace: str = ""
    match_case: bool = False
    whole_words: bool = False
    is_regex: bool = False  # The replacement may then name a group as `$1` or `\1`.


class Replacer:
    """For one run over many texts, which share its time limit."""

    def __init__(self, search: Search, longest: int) -> None:
        """A result of more than `longest` characters is an error."""
        self._search, self._longest = search, longest
        self._pattern, self._seconds_left = _compile(search), PATIENCE
        named = (int(n) for n, *_ in _REFERENCE.findall(search.replace) if n and search.is_regex)
        if (highest := max(named, default=0)) > self._pattern.groups:
            raise InputError(f"the replacement names group {highest}, which the expression lacks")

    def replace(self, text: str, lang: str) -> tuple[str, int]:
        """The new text, and how many places were found in it."""
        self._seconds_left += _A_TEXT + _A_CHARACTER * len(text)
        if not self._search.is_regex and not self._matches(text):
            return text, 0
        masked, hidden = _mask(text, lang)
        parts, done, length = [], 0, len(text)
        for match in self._matches(masked):
            new = self._replacement(match)
            if _MASK.findall(new) == _MASK.findall(match[0]):
                parts.append(masked[done : match.start()] + new)
                done, length = match.end(), length + len(new) - len(match[0])
            if length > self._longest:
                raise InputError(f"a segment would grow to over {self._longest:,} characters")
        return ("".join(parts) + masked[done:]).translate(hidden), len(parts)

    def _matches(self, text: str) -> list[regex.Match[str]]:
        start = time.thread_time()
        try:
            # The library's own limit counts the time of all threads, so it is given some slack.
            if self._seconds_left > 0:
                found = self._pattern.finditer(text, timeout=2 * PATIENCE)
                return sorted(found, key=regex.Match.span)  # The flag r finds them backwards.
        except (TimeoutError, MemoryError):
            pass
        finally:
            self._seconds_left -= time.thread_time() - start
        raise InputError("the expression takes too long: avoid repeats within repeats, as (a+)+")

    def _replacement(self, match: regex.Match[str]) -> str:
        search = self._search
        if search.is_regex:
            return _REFERENCE.sub(
                lambda it: (match[int(it[1])] or "") if it[1] else it[2] or it[3], search.replace
            )
        # What was typed in lower case takes the capitals of the place where it is found.
        if search.find[0].islower() and match[0][0].isupper():
            is_shouted = len(match[0]) > 1 and match[0].isupper()
            new = search.replace
            return new.upper() if is_shouted else new[:1].upper() + new[1:]
        # Within a compound, a noun has no capital: `Hilfedatei` becomes `Hilfeakte`.
        is_within = match.string[: match.start()][-1:].isalpha() and match[0][0].islower()
        if is_within and search.find[0].isupper() and not search.replace[1:2].isupper():
            return search.replace[:1].lower() + search.replace[1:]
        return search.replace


def _compile(search: Search) -> regex.Pattern[str]:
    if not search.find:
        raise InputError("give a text to find")
    pattern = search.find if search.is_regex else regex.escape(search.find)
    if search.is_regex and _REFUSED.search(pattern):
        raise InputError("the expression cannot have the flag x, nor call itself or a group")
    if search.is_regex and _copies(pattern) > _MOST_COPIES:
        raise InputError("the expression's counts in braces are too large")
    flags = regex.VERSION1 | (0 if search.match_case else regex.IGNORECASE)
    try:
        regex.compile(pattern, flags)  # Alone, so that an error has the position as it was typed.
        whole = rf"(?<!{_LETTER})(?:{pattern})(?!{_LETTER})"
        # Full case folding would find `ß` for `ss`, and so `Maße` for `Masse`.
        return regex.compile(f"(?-f){whole if search.whole_words else pattern}", flags)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        raise InputError(f"the expression cannot be read: {error}") from None


def _copies(pattern: str) -> int:
    """At most. Only the count of a group can multiply the counts within it."""
    counts = [(before in ")}+?*", max(int(n), 1)) for before, n in _COUNTED.findall(pattern)]
    single = sum(count for is_group, count in counts if not is_group)
    return max(single, 1) * math.prod(count for is_group, count in counts if is_group)


def _mask(text: str, lang: str) -> tuple[str, dict[int, str]]:
    """The text with one character for each tag, and the table that puts the tags back."""
    if not find_tags(text, lang) and "{" not in text:
        return text, {}
    free = (code for code in range(_FIRST_MASK, _FIRST_MASK + 0xFFFE) if chr(code) not in text)
    hidden: dict[int, str] = {}
    parts = []
    for surface, space, _, kind in tokenize(text, lang):
        if kind in CHIPS or kind is Kind.SYNTAX:
            hidden[code := next(free)] = surface
            surface = chr(code)
        parts.append(space + surface)
    return "".join(parts), hidden
