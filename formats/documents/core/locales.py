"""What a document has to say, or to hold, once it is in another language."""

from functools import cached_property

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from redraft.formats.languages import same_language, subtags

CATEGORIES = ("zero", "one", "two", "few", "many", "other")  # CLDR's plural forms, in its order.

_EXAMPLES = 4


class Locales:
    def __init__(self, source: str, target: str) -> None:
        self.source, self.target = source, target.replace("_", "-")
        self.language, *rest = subtags(target)
        self._locale = _locale(target)
        self.direction = self._locale.text_direction  # `ltr` or `rtl`
        self.turns = self.direction != _locale(source).text_direction
        self.is_east_asian = self.language in ("ja", "ko", "zh")
        likely = get_global("likely_subtags")
        usual = likely.get("_".join([self.language, *map(str.title, rest)]))
        usual = usual or likely.get(self.language, "")
        region = next((tag for tag in rest if len(tag) == 2), usual.rpartition("_")[2])
        self.region = region.upper() if len(region) == 2 else ""

    @property
    def regional(self) -> str:
        """`de-DE` for `de`: office programs find no dictionary without a region."""
        if "-" in self.target and not self.is_east_asian:
            return self.target
        return f"{self.language}-{self.region}".rstrip("-")

    def is_source(self, code: str) -> bool:
        return same_language(code, self.source)

    @cached_property
    def numbers(self) -> dict[str, list[str]]:
        """The target's plural categories, each with some of the numbers that take it."""
        rule = self._locale.plural_form
        numbers: dict[str, list[str]] = {c: [] for c in CATEGORIES if c in {*rule.tags, "other"}}
        for number in [*range(200), 1.5, 1_000_000]:
            numbers[rule(number)].append(str(number))
        return numbers

    @cached_property
    def plurals(self) -> dict[str, str]:
        """The same categories, each with a note for a translator."""
        return {
            category: "Form for n = "
            + ", ".join(found[:_EXAMPLES])
            + ", …" * (len(found) > _EXAMPLES)
            for category, found in self.numbers.items()
        }


def _locale(code: str) -> Locale:
    """A language that CLDR lacks is treated as English is."""
    for name in ("_".join(subtags(code)), subtags(code)[0]):
        try:
            return Locale.parse(name)
        except (UnknownLocaleError, ValueError):
            continue
    return Locale("en")
