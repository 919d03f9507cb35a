"""What the store keeps. A record that exists can be stored, on SQLite and PostgreSQL alike."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar, Literal, NamedTuple

from redraft.language.categories import Gender, PartOfSpeech
from redraft.text.errors import InputError

DEFAULT_WORKSPACE = "default"
NAME_LIMIT = 255  # Characters. A workspace and an id must fit in one PostgreSQL index entry.
SEGMENT_LIMIT = 20_000  # Characters on one side of a post-edit.
EFFORT_LIMIT = 2**31 - 1
SENSE_LIMIT = 1000
IMPORTED = "import-"  # How the id of a pair from a translation memory begins.

Kind = Literal["postedit", "term", "preference"]

PREFERENCES = {"address": ("formal", "informal")}  # The values that each may have.
STYLE_GUIDE = "style_guide"  # The one preference that is free text.
STYLE_GUIDE_LIMIT = 4000  # Characters. It is part of every prompt.

# PostgreSQL's text has no NUL, and UTF-8 has no surrogates.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class ImportCancelledError(InputError):
    def __init__(self) -> None:
        super().__init__("the import was cancelled")


def check_text(text: str, name: str = "the text") -> str:
    if not text.isprintable() and (found := _UNSTORABLE.search(text)):  # The first is quicker.
        raise InputError(
            f"{name} holds U+{ord(found[0]):04X} at character {found.start() + 1}, "
            "which cannot be stored: remove it"
        )
    return text


def check_name(text: str, name: str) -> str:
    if not 0 < len(text) <= NAME_LIMIT:
        raise InputError(f"{name} must have 1 to {NAME_LIMIT} characters, not {len(text)}")
    return check_text(text, name)


@dataclass(frozen=True, slots=True)
class Context:
    """A workspace is a wall. The scopes within it say which post-edits are nearest."""

    workspace: str = DEFAULT_WORKSPACE
    document: str = ""
    translator: str = ""
    domain: str = ""
    msgctxt: str = ""  # Tells apart strings of the same source, as in gettext: `verb`, `noun`.
    neighbours: str = ""  # Stands for the sources before and after a segment in its document.
    plural_form: str = ""  # The numbers that it is for, if it is one form of a plural message.

    def __post_init__(self) -> None:
        check_name(self.workspace, "workspace")
        for name in ("document", "translator", "domain", "msgctxt", "neighbours", "plural_form"):
            check_text(getattr(self, name), name)


@dataclass(frozen=True, slots=True)
class PostEdit:
    id: str
    source_lang: str
    target_lang: str
    source: str
    target: str
    context: Context = field(default_factory=Context)
    mt: str | None = None  # The translation that was shown.
    draft: str | None = None  # Another engine's translation, which guided it.
    seconds: float | None = None
    keystrokes: int | None = None
    rating: int | None = None
    created: datetime | None = field(default=None, compare=False)  # Set by the store if None.
    # What its file said beside the texts, for an export to repeat. None if it came from no file.
    origin: str | None = field(default=None, compare=False)
    reviewer: str | None = None  # Who has approved it, if anyone has.
    overruled: str | None = None  # The translator's wording, if the reviewer has changed it.

    is_reversed: ClassVar[bool] = False  # Whether it is stored for the other direction.

    def __post_init__(self) -> None:
        check_name(self.id, "id")
        for name in ("source", "target", "mt", "draft", "origin", "reviewer", "overruled"):
            if text := getattr(self, name):
                check_text(text, name)
        for name in ("seconds", "keystrokes", "rating"):
            if (effort := getattr(self, name)) and not 0 <= effort <= EFFORT_LIMIT:
                raise InputError(f"{name} must be a number from 0 to {EFFORT_LIMIT}")

    @property
    def workspace(self) -> str:
        return self.context.workspace

    @property
    def is_imported(self) -> bool:
        return self.id.startswith(IMPORTED)


@dataclass(frozen=True, slots=True)
class Term:
    """One sense of a source, or a target to avoid. `store.terms.new_term` makes one."""

    id: str
    source_lang: str
    target_lang: str
    source: str
    target: str
    workspace: str = DEFAULT_WORKSPACE
    forbidden: bool = False  # The target is never written. An empty source stands for any.
    untranslatable: bool = False  # It stays as it is, so the target equals the source.
    variants: tuple[str, ...] = ()  # Other targets that are allowed.
    note: str = ""
    match_case: bool = False  # The source counts only where it is written in this case.
    created: datetime | None = field(default=None, compare=False)  # Set by the store if None.
    domain: str = ""  # Where this sense is the one to put in.
    sense: int = 1  # Tells apart the senses that a source has in one domain.
    synonyms: tuple[str, ...] = ()  # Other sources that mean the same.
    gender: Gender = ""  # Of the target.
    part_of_speech: PartOfSpeech = ""
    enforced: bool = True  # If not, it is only suggested.

    is_reversed: ClassVar[bool] = False

    def __post_init__(self) -> None:
        check_name(self.id, "id")
        check_name(self.workspace, "workspace")
        for name in ("source", "target", "note", "domain"):
            check_text(getattr(self, name), name)
        for variant in self.variants:
            check_text(variant, "a variant")
        for synonym in self.synonyms:
            check_text(synonym, "a synonym")
        if not 1 <= self.sense <= SENSE_LIMIT:
            raise InputError(f"sense must be a number from 1 to {SENSE_LIMIT}")


@dataclass(frozen=True, slots=True)
class Preference:
    """How a workspace wants one language pair translated."""

    source_lang: str
    target_lang: str
    name: str
    value: str
    workspace: str = DEFAULT_WORKSPACE

    def __post_init__(self) -> None:
        check_name(self.id, "id")
        check_name(self.workspace, "workspace")
        if self.name == STYLE_GUIDE:
            if len(check_text(self.value, "a style guide")) > STYLE_GUIDE_LIMIT:
                raise InputError(f"a style guide has at most {STYLE_GUIDE_LIMIT:,} characters")
        elif self.name not in PREFERENCES:
            raise InputError(f"{self.name} is not a preference: name {' or '.join(PREFERENCES)}")
        elif self.value not in PREFERENCES[self.name]:
            raise InputError(f"{self.name} must be {' or '.join(PREFERENCES[self.name])}")

    @property
    def id(self) -> str:
        return f"{self.source_lang}:{self.target_lang}:{self.name}"


Record = PostEdit | Term | Preference


class Change(NamedTuple):
    """One event of the log. It ends whatever its workspace held under that kind and id."""

    sequence: int
    kind: Kind
    workspace: str
    id: str
    record: Record | None  # None: forgotten, or replaced by a later event.
    derived: str | None  # For the model asked about.
