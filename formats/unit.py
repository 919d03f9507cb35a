"""What every reader yields and every memory writer takes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from redraft.language.categories import Gender, PartOfSpeech

# What an export says of a unit, beside its texts and languages.
PROPERTIES = (
    "document",
    "translator",
    "domain",
    "workspace",
    "id",
    "changed",
    "msgctxt",
    "plural_form",
)
OURS = "x-redraft-"  # Starts their types in XML.

# Why a reader leaves something out.
EMPTY_SIDE = "empty side"
UNCONFIRMED = "not confirmed"
OTHER_LANGUAGES = "other languages"
NOT_TRANSLATABLE = "not translatable"
WRONG_WIDTH = "wrong number of columns"
FORBIDDEN = "forbidden or obsolete"
COPY = "the target is a copy of the source"

# What a term base says of a target. An admitted one is allowed, but another is preferred.
Status = Literal["", "preferred", "admitted", "forbidden", "untranslatable"]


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
    msgctxt: str = ""  # What tells it from other strings of the same source.
    plural_form: str = ""  # As `documents.plural_forms` names them.
    changed: datetime | None = None
    origin: str = ""  # The rest of a TMX unit: see `memories.tmx_origin`.
    source_lang: str = ""
    target_lang: str = ""
    line: int = 0
    plural: bool = False  # A further form of the PO entry before it.
    extra: tuple[str, ...] = ()  # A stream's columns after the target.

    term: bool = False  # The file says that it is one. The fields below are for terms.
    status: Status = ""
    variants: tuple[str, ...] = ()
    note: str = ""
    match_case: bool | None = None
    sense: int = 0  # Its number among the senses of its source, if the file gives one.
    synonyms: tuple[str, ...] = ()  # Of the source.
    gender: Gender = ""
    part_of_speech: PartOfSpeech = ""
    enforced: bool | None = None
    is_concept: bool = False  # It is one sense, so another unit of its source is another.

    def describe(self, properties: Mapping[str, str], *, reverse: bool) -> None:
        """Take on what an export says of this unit."""
        for name in PROPERTIES:
            if value := properties.get(name):
                setattr(self, name, parse_time(value) if name == "changed" else value)
        if reverse:
            self.id = ""  # It is then a new post-edit, and must not replace the one it came from.

    def properties(self) -> dict[str, str]:
        """What an export says of this unit."""
        changed = self.changed.isoformat(timespec="microseconds") if self.changed else ""
        return {name: getattr(self, name) for name in PROPERTIES} | {"changed": changed}


def parse_time(text: str | None) -> datetime | None:
    """From ISO 8601, such as TMX's `20250131T120000Z`. A time that cannot be read is unknown."""
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat((text or "").strip())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    return None
