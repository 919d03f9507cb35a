"""What every reader yields and every memory writer takes."""

from collections.abc import Mapping
from dataclasses import dataclass

# What an export says of a unit, beside its texts and languages.
PROPERTIES = ("document", "translator", "domain", "workspace", "id")

# Why a reader leaves something out.
EMPTY_SIDE = "empty side"
UNCONFIRMED = "not confirmed"
OTHER_LANGUAGES = "other languages"
NOT_TRANSLATABLE = "not translatable"
WRONG_WIDTH = "wrong number of columns"


@dataclass(slots=True)
class Unit:
    """A segment or a term, and its translation."""

    source: str
    target: str
    document: str = ""
    translator: str = ""
    domain: str = ""
    workspace: str = ""
    id: str = ""  # Only from Redraft's own exports: other tools' ids repeat from file to file.
    source_lang: str = ""
    target_lang: str = ""
    line: int = 0
    term: bool = False  # The file says that it is one.
    plural: bool = False  # The second form of the PO entry before it.
    extra: tuple[str, ...] = ()  # A stream's columns after the target.

    def describe(self, properties: Mapping[str, str], *, reverse: bool) -> None:
        """Take on what an export says of this unit."""
        for name in PROPERTIES:
            setattr(self, name, properties.get(name, ""))
        if reverse:
            self.id = ""  # It is then a new post-edit, and must not replace the one it came from.
