"""Finding a language pair among the codes and names that a file uses."""

import re
from collections.abc import Collection
from functools import lru_cache

from babel import Locale, localedata
from babel.core import get_global

from redraft.formats.file import File


@lru_cache(1024)
def subtags(code: str) -> tuple[str, ...]:
    """`EN_us` and `eng-US` both give `("en", "us")`."""
    language, *rest = re.split(r"[-_@.]", code.strip().lower())
    alias = get_global("language_aliases").get(language, "")
    return (alias if len(alias) == 2 else language, *rest)


@lru_cache(maxsize=256)
def matches(one: str, other: str) -> bool:
    """`en` matches `en-US`, and the other way round; `en-GB` does not."""
    short, long = sorted((subtags(one), subtags(other)), key=len)
    return short[0] == long[0] and set(short) <= set(long)


def same_language(one: str, other: str) -> bool:
    """Whatever their regions and scripts."""
    return subtags(one)[0] == subtags(other)[0]


class Languages:
    """The pair wanted from one file. Call `pick` for each unit, then `check`."""

    def __init__(self, source: str, target: str) -> None:
        self.source, self.target = source, target
        self._found: dict[tuple[str, ...], str] = {}
        self._picks: dict[tuple[str, ...], tuple[str, str] | None] = {}
        self._variants: dict[str, set[tuple[str, ...]]] = {source: set(), target: set()}

    def pick(self, codes: Collection[str]) -> tuple[str, str] | None:
        """Which of a unit's codes are the source's and the target's."""
        key = tuple(codes)
        if key not in self._picks:
            self._picks[key] = self._pick(key)
        return self._picks[key]

    def check(self, file: File) -> None:
        """Refuse a file that lacks the pair, or that leaves a choice between regions."""
        found = ", ".join(self._found.values())
        if self._picks and not any(self._picks.values()):
            raise file.error(
                f"has no {self.source} to {self.target} translations; languages found: {found}"
            )
        for wanted, variants in self._variants.items():
            if len(variants) > 1 and len(subtags(wanted)) == 1:
                option = "--source" if wanted == self.source else "--target"
                raise file.error(
                    f"{wanted} is ambiguous, so choose with {option}; languages found: {found}"
                )

    def _pick(self, codes: tuple[str, ...]) -> tuple[str, str] | None:
        for code in filter(None, codes):
            self._found.setdefault(subtags(code), code)
        targets = _candidates(self.target, codes)
        sources = _candidates(self.source, [code for code in codes if [code] != targets])
        targets = [code for code in targets if [code] != sources]
        if not sources or not targets:
            return None
        for wanted, chosen in ((self.source, sources), (self.target, targets)):
            self._variants[wanted] |= set(map(subtags, chosen)) - {subtags(wanted)}
        return sources[0], targets[0]

    def named(self, label: str) -> str | None:
        """The code for a column heading such as `de_DE`, `German` or `Deutsch (Schweiz)`."""
        label = label.strip()
        if re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,4}){0,2}", label):
            language = subtags(label)[0]
            wanted = language in (subtags(self.source)[0], subtags(self.target)[0])
            if wanted or (len(language) == 2 and language in Locale("en").languages):
                return label
        name, _, region = label.casefold().removesuffix(")").partition(" (")
        if "_" in name:  # MultiTerm and memoQ write English_United_States.
            name, _, region = name.replace("_", " ").partition(" ")
        for locale in ("en", subtags(self.source)[0], subtags(self.target)[0]):
            languages, regions = _names(locale)
            # `English spoken here` is no heading, though `Chinese (Simplified)` is.
            if name in languages and (not region or region in regions or "(" in label):
                return f"{languages[name]}-{regions.get(region, region).upper()}".rstrip("-")
        return None


def _candidates(wanted: str, codes: Collection[str]) -> list[str]:
    exact = [code for code in codes if subtags(code) == subtags(wanted)]
    return exact or [code for code in codes if matches(code, wanted)]


@lru_cache(16)
def _names(language: str) -> tuple[dict[str, str], dict[str, str]]:
    """The codes of languages and of regions, by what speakers of a language call them."""
    if not localedata.exists(language):
        return {}, {}
    locale = Locale(language)
    return (
        {name.casefold(): code for code, name in locale.languages.items() if len(code) == 2},
        {name.casefold(): code for code, name in locale.territories.items()},
    )
