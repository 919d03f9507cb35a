"""A plural rule in gettext's notation: which of a message's forms goes with which numbers."""

import gettext
import re
from contextlib import suppress
from dataclasses import dataclass

from redraft.formats.documents.plural_forms import form_name, hides_count
from redraft.language.plurals import WHOLE_NUMBERS, gettext_rule


@dataclass(frozen=True, slots=True)
class Plurals:
    rule: str
    count: int
    forms: dict[int, int]  # By number.

    @classmethod
    def of(cls, stated: str, lang: str) -> "Plurals":
        """By the stated rule, or by the language's usual one where that is a placeholder."""
        for rule in (stated, usual := gettext_rule(lang)):
            if parts := re.fullmatch(r"nplurals *= *([1-9]) *; *plural *=([^;]+);*", rule):
                with suppress(ValueError, ArithmeticError):
                    choose = gettext.c2py(parts[2])
                    return cls(rule, int(parts[1]), {n: choose(n) for n in WHOLE_NUMBERS})
        raise AssertionError(f"Babel's rule {usual} does not parse")

    def name(self, form: int) -> str:
        """What tells a translator this form from the others, whose source is the same."""
        return form_name(numbers) if (numbers := self._numbers(form)) else f"Plural form {form}"

    def source(self, form: int, singular: str, plural: str) -> str:
        """Russian's form for 1 is also that for 21, so it cannot translate `One file`."""
        if form != self.forms[1] or self.count == 1:
            return plural
        return plural if self._numbers(form) != [1] and hides_count(singular, plural) else singular

    def _numbers(self, form: int) -> list[int]:
        return [number for number, chosen in self.forms.items() if chosen == form]
