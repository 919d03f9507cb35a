"""A document as a translator sees it, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from redraft.formats.documents.plural_forms import plural_form
from redraft.formats.file import File


@dataclass(frozen=True, slots=True)
class Segment:
    source: str
    target: str = ""  # Empty while it is untranslated.
    confirmed: bool = False
    note: str = ""  # The file's context and comments for it.
    id: str = ""  # Its place in a monolingual document. A bilingual file has its own segments.
    key: str = ""  # What a program calls this string.
    # By tag: how a pair looks, as in `bold link`, or what a standalone code stands for.
    looks: Mapping[str, str] = field(default_factory=dict)

    @property
    def plural_form(self) -> str:
        return plural_form(self.note)


@dataclass(frozen=True, slots=True)
class Edit:
    """A new target. Unless confirmed, the file marks it as one to be reviewed."""

    text: str
    confirmed: bool = False
    typed: bool = False  # A person wrote this draft, so it is not marked as machine translation.


class Document(ABC):
    """A file in one format. `opening` has the list of them."""

    name: ClassVar[str]  # Of the format. Stored documents refer to it, so it never changes.
    extensions: ClassVar[tuple[str, ...]]
    media_type: ClassVar[str]
    segments: list[Segment]  # Those to be translated, in reading order.
    warning: str | None = None  # Of text that the file has, and that is not among them.

    @abstractmethod
    def __init__(self, file: File, source_lang: str, target_lang: str) -> None: ...

    @classmethod
    def readable(cls, file: File) -> bytes:
        """Its content, such that it can be read later without `file.encoding`."""
        return file.content if isinstance(file.content, bytes) else file.content.read_bytes()

    @abstractmethod
    def write(self, edits: Mapping[int, Edit]) -> bytes:
        """The same file with new targets, by index into `segments`, and all else as it was."""
