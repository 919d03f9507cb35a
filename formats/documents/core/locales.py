"""What a document has to say, or to hold, once it is in another language."""

from redraft.language.facts import language
from redraft.language.plurals import cldr_numbers
from redraft.language.tags import cldr_locale, hyphenated, primary, region_of, same_language


class Locales:
    def __init__(self, source: str, target: str) -> None:
        self.source, self.target = hyphenated(source), hyphenated(target)
        self.language, self.region = primary(target), region_of(target)
        self._locale = cldr_locale(target)
        self.direction = self._locale.text_direction  # `ltr` or `rtl`
        self.turns = self.direction != cldr_locale(source).text_direction
        self.is_east_asian = language(target).east_asian
        self.leaves_columns = language(source).east_asian and not self.is_east_asian
        # Whether the target puts a space between sentences. None if it does as the source does.
        spaces = language(target).spaces
        self.spaces = None if spaces == language(source).spaces else spaces

    @property
    def regional(self) -> str:
        """`de-DE` for `de`: office programs find no dictionary without a region."""
        if "-" in self.target and not self.is_east_asian:
            return self.target
        return f"{self.language}-{self.region}".rstrip("-")

    def is_source(self, code: str) -> bool:
        return same_language(code, self.source)

    @property
    def numbers(self) -> dict[str, list[float]]:
        """The target's plural categories, each with some of the numbers that take it."""
        return cldr_numbers(self.target)

    def serves_more(self, category: str) -> bool:
        """Whether the target has that plural form for a number for which the source has not."""
        own = cldr_numbers(self.source).get(category, [0] if category == "zero" else [])
        return not set(self.numbers.get(category, ())) <= set(own)
