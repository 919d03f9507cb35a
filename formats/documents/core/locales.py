"""What a document has to say, or to hold, once it is in another language."""

from functools import cached_property

from redraft.language.tags import cldr_locale, primary, region_of, same_language

CATEGORIES = ("zero", "one", "two", "few", "many", "other")  # CLDR's plural forms, in its order.

_EXAMPLES = 4


class Locales:
    def __init__(self, source: str, target: str) -> None:
        self.source, self.target = source, target.replace("_", "-")
        self.language, self.region = primary(target), region_of(target)
        self._locale = cldr_locale(target)
        self.direction = self._locale.text_direction  # `ltr` or `rtl`
        self.turns = self.direction != cldr_locale(source).text_direction
        self.is_east_asian = self.language in ("ja", "ko", "zh")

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
