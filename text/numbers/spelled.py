"""Numbers that are written in words, as CLDR spells them."""

import math
from functools import cache, lru_cache

import regex
from unicode_rbnf import RbnfEngine

from redraft.language.facts import language
from redraft.language.tags import cldr_locale
from redraft.text.tokens.patterns import UNSPACED
from redraft.text.words.forms import fold

_LARGEST = 10**13
_ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_LETTER = rf"[\p{{L}}--[{UNSPACED}]]"
_LONG = 4  # Letters. A shorter numeral starts too many other words.


def is_spelled(number: int, text: str, lang: str) -> bool:
    """Whether a text has the number as a word, a month or a Roman numeral."""
    if 0 < number < 40:
        roman = "X" * (number // 10) + _ROMAN[number % 10]
        # On its own, `I` is more often a word.
        spellings = {roman + ending for ending in language(lang).roman_endings} | {roman} - {"I"}
        if not spellings.isdisjoint(regex.findall(r"\w+", text)):
            return True
    folded = " ".join(map(fold, text.split()))
    return number < _LARGEST and bool(_spellings(number, lang).search(folded))


@cache
def cardinals(lang: str) -> frozenset[str]:
    """The everyday words for a number of things, from two on, in every gender and case."""
    if (rules := _rules(lang)) is None:
        return frozenset()
    names = [it for it, each in rules.rulesets.items() if "cardinal" in it and not each.is_private]
    numbers = *range(2, 20), *range(20, 101, 10)
    spelled = (rules.format_number(n, ruleset_names=names).text_by_ruleset for n in numbers)
    return frozenset(fold(word) for each in spelled for word in each.values())


def implies_one(text: str, lang: str) -> bool:
    """Whether it has a word for which another language may write 1, as `a week` is `1週間`."""
    return not language(lang).implied_one.isdisjoint(regex.findall(r"\w+", text.lower()))


def magnitude(text: str, at: int, lang: str) -> tuple[int, str]:
    """The factor of the words such as `million` or `千万` that start at an offset, and those."""
    pattern, factors = _magnitudes(lang)
    found = pattern.match(text, at)
    if not found:
        return 1, ""
    return math.prod(factors.get(word.lower(), 1) for word in found.captures(1)), found[0]


@cache
def _magnitudes(lang: str) -> tuple[regex.Pattern[str], dict[str, int]]:
    factors = dict(language(lang).magnitudes)
    for by_plural in cldr_locale(lang).compact_decimal_formats.values():
        for size, form in (each for by_size in by_plural.values() for each in by_size.items()):
            if len(words := regex.findall(r"[\p{L}\p{M}]+", form.pattern)) == 1:
                zeros = max(form.pattern.count("0"), 1)
                factors.setdefault(words[0].lower(), int(size) // 10 ** (zeros - 1))
    names = "|".join(sorted(factors, key=len, reverse=True)) or "(?!)"
    pattern = rf"(?:[\s\-]?[多余]?({names})(?<=[{UNSPACED}]|(?!{_LETTER}))){{1,2}}"
    return regex.compile(pattern, regex.I | regex.V1), factors


@lru_cache(maxsize=4096)
def _spellings(number: int, lang: str) -> regex.Pattern[str]:
    words: set[str] = set()
    if (rules := _rules(lang)) is not None:
        names = [name for name, each in rules.rulesets.items() if not each.is_private]
        words.update(rules.format_number(number, ruleset_names=names).text_by_ruleset.values())
    if 1 <= number <= 12:
        months = cldr_locale(lang).months["format"]
        words.update(months[width][number].rstrip(".") for width in ("wide", "abbreviated"))
    # `dreistellig` and `fourfold` hold their number, but `einige` and `often` do not.
    whole = {word for word in map(fold, words) if len(word) < _LONG or number == 1}
    options = sorted(_literal(word) for word in map(fold, words) if word not in whole)
    if whole:  # Each mention of the class of letters takes a millisecond to compile.
        options.append(f"(?:{'|'.join(map(_literal, sorted(whole)))})(?!{_LETTER})")
    options += filter(None, [language(lang).number_words.get(str(number))])
    prefix = f"(?:{'|'.join(sorted(language(lang).prefixes))})*"
    return regex.compile(f"(?<!{_LETTER}){prefix}(?:{'|'.join(options) or '(?!)'})", regex.V1)


def _literal(word: str) -> str:
    return regex.escape(" ".join(word.split()))


@cache
def _rules(lang: str) -> RbnfEngine | None:
    return RbnfEngine.for_language(lang) if lang in RbnfEngine.get_supported_languages() else None
