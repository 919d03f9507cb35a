"""Numbers that are written in words, as CLDR spells them."""

import math
from functools import cache, lru_cache

import regex
from babel import Locale, localedata
from unicode_rbnf import RbnfEngine

from redraft.text.tokens.patterns import UNSPACED
from redraft.text.words.forms import fold

_LARGEST = 10**13
# What CLDR's rules and formats lack.
_ALSO_SPELLED = {
    "en": {
        **{1: "once|single", 2: "twice|both", 12: "dozen", 100: "hundred", 1000: "thousand"},
        **{10**6: "a million", 10**9: "a billion"},
    },
    "de": {1: "einmal", 2: "beide[nr]?", 12: "dutzend", 100: "hundert", 1000: "tausend"},
    "es": {2: "amb[oa]s", 12: "docena"},
}
_ALSO_MAGNITUDES = {
    "en": {"mn": 10**6, "bn": 10**9, "tn": 10**12},
    "ja": {"百": 100, "千": 1000},
    "zh": {"百": 100, "千": 1000, "萬": 10**4, "億": 10**8},
}
_ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_LETTER = rf"[\p{{L}}--[{UNSPACED}]]"
_LONG = 4  # Letters. A shorter numeral starts too many other words.


def is_spelled(number: int, text: str, lang: str) -> bool:
    """Whether a text has the number as a word, a month or a Roman numeral."""
    if 1 < number < 40 and "X" * (number // 10) + _ROMAN[number % 10] in regex.findall(
        r"\w+", text
    ):
        return True
    folded = " ".join(map(fold, text.split()))
    return number < _LARGEST and bool(_spellings(number, lang).search(folded))


def magnitude(text: str, at: int, lang: str) -> tuple[int, str]:
    """The factor of the words such as `million` or `千万` that start at an offset, and those."""
    pattern, factors = _magnitudes(lang)
    found = pattern.match(text, at)
    if not found:
        return 1, ""
    return math.prod(factors.get(word.lower(), 1) for word in found.captures(1)), found[0]


@cache
def _magnitudes(lang: str) -> tuple[regex.Pattern[str], dict[str, int]]:
    factors = dict(_ALSO_MAGNITUDES.get(lang, {}))
    for by_plural in _locale(lang).compact_decimal_formats.values():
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
        months = _locale(lang).months["format"]
        words.update(months[width][number].rstrip(".") for width in ("wide", "abbreviated"))
    # `dreistellig` and `fourfold` hold their number, but `einige` and `often` do not.
    whole = {word for word in map(fold, words) if len(word) < _LONG or number == 1}
    options = sorted(_literal(word) for word in map(fold, words) if word not in whole)
    if whole:  # Each mention of the class of letters takes a millisecond to compile.
        options.append(f"(?:{'|'.join(map(_literal, sorted(whole)))})(?!{_LETTER})")
    options += filter(None, [_ALSO_SPELLED.get(lang, {}).get(number)])
    prefix = "(?:[وبل]|ال)*" * (lang == "ar")
    return regex.compile(f"(?<!{_LETTER}){prefix}(?:{'|'.join(options) or '(?!)'})", regex.V1)


def _literal(word: str) -> str:
    return regex.escape(" ".join(word.split()))


@cache
def _rules(lang: str) -> RbnfEngine | None:
    return RbnfEngine.for_language(lang) if lang in RbnfEngine.get_supported_languages() else None


def _locale(lang: str) -> Locale:
    return Locale(lang if lang.isalpha() and localedata.exists(lang) else "en")
