"""Language tags, as people and tools write them. This is the one place that parses them.

langcodes reads BCP 47, and CLDR says which codes mean the same.
"""

import re
from contextlib import suppress
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from langcodes import Language
from langcodes.tag_parser import LanguageTagError

OWN_LANGUAGE = "en"  # That of Redraft's messages, prompts and sample.

# A code as it may stand in a file's name, with its language as the first group.
IN_A_NAME = r"([a-z]{2,3})(?:[-_](?-i:r?[A-Z]{2}|[A-Z][a-z]{3}))?"

_SHAPE = re.compile(r"[A-Za-z]{2,3}([-_@][A-Za-z0-9]{1,12}){0,4}")
_SAME = {"no": "nb", "tl": "fil"}  # Tools use either code for the same written language.
_SCRIPTS = {"simplified": "hans", "chs": "hans", "traditional": "hant", "cht": "hant"}
_SCRIPTS |= {"latin": "latn", "cyrillic": "cyrl"}


@lru_cache(1024)
def _parse(code: str) -> Language:
    """Also a POSIX locale, as `sr_RS.UTF-8@latin`. What BCP 47 cannot read is kept as it is."""
    language, *rest = re.split(r"[-_@]", re.sub(r"\.[^@]*", "", code.strip().lower()))
    alias = get_global("language_aliases").get(language, "")
    language = alias if len(alias) == 2 else language
    rest = [_SCRIPTS.get(tag, tag) for tag in rest]
    for tags in (rest, sorted(rest, key=lambda tag: not is_script(tag))):
        with suppress(LanguageTagError):
            tag = Language.get("-".join(["und", *tags]), normalize=False)
            return tag.update_dict({"language": language})
    return Language.make(language=language, variants=rest)


@lru_cache(1024)
def subtags(code: str) -> tuple[str, ...]:
    """`EN_us` and `eng-US` both give `("en", "us")`."""
    return tuple(spelled(code).lower().split("-"))


def spelled(code: str) -> str:
    """As BCP 47 writes it: `pt-BR` for `PT_br` or `por-BR`."""
    return _parse(code).to_tag() if code.strip() else ""


def hyphenated(code: str) -> str:
    """For XML and HTML. Only the separator changes, since it may have to match another file's."""
    return code.replace("_", "-")


def underscored(code: str) -> str:
    """The same for gettext and Qt."""
    return code.replace("-", "_")


def is_code(text: str) -> bool:
    """Whether it has the shape of one. `de-legal` has, and `German` has not."""
    return bool(_SHAPE.fullmatch(text))


def is_plain_code(text: str) -> bool:
    """Whether it is a code with no more than a script and a region, as `de_notes` is not."""
    return is_code(text) and all(1 < len(tag) <= 4 for tag in subtags(text))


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


@lru_cache(256)
def script_of(code: str) -> str:
    """The one that a code names, or else the usual one in its region. Empty if none is known."""
    tag = _parse(code)
    return (tag.script or _likely(tag.language, tag.territory).script or "").lower()


@lru_cache(256)
def region_of(code: str) -> str:
    """The country that a code names, or else the usual one for its script. Empty if none is."""
    tag = _parse(code)
    regions = tag.territory, _likely(tag.language, tag.script).territory
    return next((region for region in regions if region and region.isalpha()), "")


def _likely(language: str | None, detail: str | None) -> Language:
    """By Babel's CLDR, since langcodes takes any language that it lacks for one of the USA."""
    likely = get_global("likely_subtags")
    return _parse(likely.get(f"{language}_{detail}") or likely.get(language or "", ""))


def is_script(subtag: str) -> bool:
    return len(subtag) == 4 and subtag.isalpha()


@lru_cache(256)
def cldr_locale(code: str) -> Locale:
    """A language that CLDR lacks is treated as English is."""
    for name in ("_".join(subtags(code)), primary(code)):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(name)
    return Locale(OWN_LANGUAGE)
