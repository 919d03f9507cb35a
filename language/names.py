"""What languages and regions are called, by CLDR."""

from contextlib import suppress
from functools import lru_cache

from babel import Locale, UnknownLocaleError, localedata

from redraft.language.tags import OWN_LANGUAGE, primary, spelled


def is_known(code: str) -> bool:
    """Whether a tag stands for a language at all."""
    return primary(code) in Locale(OWN_LANGUAGE).languages


def name_of(code: str) -> str:
    """`Portuguese` for `pt-BR`. A code that is not known stands for itself."""
    return str(Locale(OWN_LANGUAGE).languages.get(primary(code), code))


@lru_cache(256)
def full_name_of(code: str) -> str:
    """`Portuguese (Brazil)` for `pt-BR`."""
    with suppress(ValueError, UnknownLocaleError):
        return Locale.parse(spelled(code), sep="-").get_display_name(OWN_LANGUAGE) or code
    return code


@lru_cache(16)
def codes_by_name(speakers: str) -> tuple[dict[str, str], dict[str, str]]:
    """The codes of languages and of regions, by what the speakers of a language call them."""
    if not localedata.exists(primary(speakers)):
        return {}, {}
    locale = Locale(primary(speakers))
    return (
        {name.casefold(): code for code, name in locale.languages.items() if len(code) == 2},
        {name.casefold(): code for code, name in locale.territories.items()},
    )
