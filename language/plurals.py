"""Which numbers take which form of a plural message. Each family of programs has its own rules."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from babel import localedata
from babel.messages.plurals import get_plural

from redraft.language.tags import OWN_LANGUAGE, cldr_locale, primary, region_of, subtags

CATEGORIES = ("zero", "one", "two", "few", "many", "other")  # CLDR's plural forms, in its order.
# Enough to tell all forms apart. Some languages have a form for millions alone.
WHOLE_NUMBERS = (*range(200), 1_000_000)


@lru_cache(256)
def cldr_numbers(code: str) -> dict[str, list[float]]:
    """A language's categories, each with the numbers that take it, or else with a fraction."""
    rule = cldr_locale(code).plural_form
    numbers: dict[str, list[float]] = {c: [] for c in CATEGORIES if c in {*rule.tags, "other"}}
    for number in WHOLE_NUMBERS:
        numbers[rule(number)].append(number)
    return {category: found or [1.5] for category, found in numbers.items()}


def gettext_rule(code: str) -> str:
    """The usual `Plural-Forms`, for a catalogue that states none."""
    known = primary(code) if localedata.exists(primary(code)) else OWN_LANGUAGE
    return get_plural(known).plural_forms


def qt_rule(code: str) -> str:
    """In gettext's notation."""
    rules, keys = _qt_rules(), [(primary(code), region_of(code).lower()), (primary(code),)]
    return next((rules[key] for key in keys if key in rules), "nplurals=1; plural=0;")


@cache
def _qt_rules() -> dict[tuple[str, ...], str]:
    table = tomllib.loads(Path(__file__).with_name("qt_plurals.toml").read_text("utf-8"))
    return {subtags(code): it["rule"] for it in table["rules"] for code in it["languages"].split()}
