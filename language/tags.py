"""Language tags, as people and tools write them. CLDR says which codes mean the same."""

import re
from contextlib import suppress
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global

_SAME = {"no": "nb", "tl": "fil"}  # Tools use either code for the same written language.
_SCRIPTS = {"simplified": "hans", "chs": "hans", "traditional": "hant", "cht": "hant"}
_SCRIPTS |= {"latin": "latn", "cyrillic": "cyrl"}


@lru_cache(1024)
def subtags(code: str) -> tuple[str, ...]:
    """`EN_us` and `eng-US` both give `("en", "us")`."""
    language, *rest = re.split(r"[-_@.]", code.strip().lower())
    alias = get_global("language_aliases").get(language, "")
    return (alias if len(alias) == 2 else language, *(_SCRIPTS.get(tag, tag) for tag in rest))


@lru_cache(256)
def primary(code: str) -> str:
    """`de` for `de-AT`, `DE` or `de_AT`."""
    return subtags(code)[0]


@lru_cache(256)
def matches(one: str, other: str) -> bool:
    """`en` matches `en-US`, and `zh-CN` matches `zh-Hans`; `en-GB` does not match `en-US`."""
    if not same_language(one, other):
        return False
    first, second = (set(subtags(code)[1:]) for code in (one, other))
    if first and second and any(map(is_script, first | second)):
        first, second = first | {script_of(one)}, second | {script_of(other)}
    return first <= second or second <= first


def is_same_locale(one: str, other: str) -> bool:
    """Once what they leave unsaid is filled in: `de` is `de-DE` and `zh-TW` is `zh-Hant`."""
    first, second = ((script_of(code), region_of(code)) for code in (one, other))
    return same_language(one, other) and first == second


def same_language(one: str, other: str) -> bool:
    """Whatever their regions and scripts."""
    first, second = (_SAME.get(primary(code), primary(code)) for code in (one, other))
    return first == second


def script_of(code: str) -> str:
    """The one that a code names, or else the usual one in its region. Empty if none is known."""
    language, *rest = subtags(code)
    if stated := next(filter(is_script, rest), None):
        return stated
    likely = get_global("likely_subtags")
    keys = (*(f"{language}_{region.upper()}" for region in rest), language)
    return next((subtags(likely[key])[1] for key in keys if key in likely), "")


def region_of(code: str) -> str:
    """The country that a code names, or else the usual one for its script. Empty if none is."""
    language, *rest = subtags(code)
    likely = get_global("likely_subtags")
    usual = likely.get("_".join([language, *map(str.title, rest)])) or likely.get(language, "")
    region = next((tag for tag in rest if len(tag) == 2), usual.rpartition("_")[2])
    return region.upper() if len(region) == 2 else ""


def is_script(subtag: str) -> bool:
    return len(subtag) == 4 and subtag.isalpha()


@lru_cache(256)
def cldr_locale(code: str) -> Locale:
    """A language that CLDR lacks is treated as English is."""
    for name in ("_".join(subtags(code)), primary(code)):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(name)
    return Locale("en")
