"""The texts that a spreadsheet's formulas and filters name. Translating one would change a result.

Formulas are never translated, since a text in one may as well be a sheet's name or a format.
"""

import re
from collections.abc import Iterable
from fnmatch import translate

_STRING = re.compile(r'((?:SEARCH|FIND)B?\( *)?"((?>[^"]|"")*+)"', re.IGNORECASE)
_COMPARISON = re.compile(r"\A(?:<>|[<>]?=|[<>])")
_WILDCARD = re.compile(r"~([*?~])|\.\*|\[")


class NamedTexts:
    """Spreadsheets compare texts without regard to case."""

    def __init__(self) -> None:
        self._texts: set[str] = set()
        self._patterns: dict[str, re.Pattern[str]] = {}

    def __contains__(self, text: object) -> bool:
        folded = str(text).strip().casefold()
        return folded in self._texts or any(it.match(folded) for it in self._patterns.values())

    def add(self, texts: Iterable[str]) -> None:
        self._texts.update(text.strip().casefold() for text in texts)

    def add_formula(self, formula: str, *, is_list: bool = False) -> None:
        """The formula of a cell that offers a list has all choices in one string."""
        for search, string in _STRING.findall(formula):
            text = string.replace('""', '"')
            self.add(text.split(",") if is_list else [text])
            self.add_criterion(f"*{text}*" if search else _COMPARISON.sub("", text))

    def add_criterion(self, criterion: str) -> None:
        """As SUMIF and filters take them: `*` stands for any text, and `?` for any character."""
        folded = criterion.strip().casefold()
        if "*" not in folded and "?" not in folded:
            self._texts.add(folded)
        elif any(map(str.isalnum, folded)) and folded not in self._patterns:
            self._patterns[folded] = re.compile(translate(_WILDCARD.sub(_as_glob, folded)))


def _as_glob(found: re.Match[str]) -> str:
    """`~` escapes a wildcard, and OpenDocument may write `.*` for `*`."""
    return "*" if found[0] == ".*" else f"[{found[1] or found[0]}]"
