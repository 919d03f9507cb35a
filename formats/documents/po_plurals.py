"""A catalogue's plural rule: which of an entry's forms goes with which numbers."""

import gettext
import re
from contextlib import suppress
from dataclasses import dataclass

from babel import localedata
from babel.messages.plurals import get_plural

from redraft.language.tags import subtags

_EXAMPLES = 4


@dataclass(frozen=True, slots=True)
class Plurals:
    rule: str
    count: int
    forms: tuple[int, ...]  # The form for each number from zero on.

    @classmethod
    def of(cls, stated: str, lang: str) -> "Plurals":
        """By the header's rule, or by the language's usual one where that is a placeholder."""
        language = subtags(lang)[0]
        usual = get_plural(language if localedata.exists(language) else "en").plural_forms
        for rule in (stated, usual):
            if parts := re.fullmatch(r"nplurals *= *([1-9]) *; *plural *=([^;]+);*", rule):
                with suppress(ValueError, ArithmeticError):
                    return cls(rule, int(parts[1]), tuple(map(gettext.c2py(parts[2]), range(200))))
        raise AssertionError(f"Babel's rule {usual} does not parse")

    @property
    def one(self) -> int:
        """The form that translates msgid. Arabic's first is for zero."""
        return self.forms[1]

    @property
    def many(self) -> int:
        """A form that translates msgid_plural."""
        return self.forms[5]

    def usage(self, form: int) -> str:
        """What tells a translator this form from the others, whose source is the same."""
        numbers = [str(n) for n, chosen in enumerate(self.forms) if chosen == form]
        shown = ", ".join(numbers[:_EXAMPLES]) + ", …" * (len(numbers) > _EXAMPLES)
        return f"Form for n = {shown}" if numbers else f"Plural form {form}"
