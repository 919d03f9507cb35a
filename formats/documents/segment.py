"""A document as a translator sees it, whatever its format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Segment:
    source: str
    target: str = ""  # Empty while it is untranslated.
    confirmed: bool = False
    note: str = ""  # The file's context and comments for it.


@dataclass(frozen=True, slots=True)
class Edit:
    """A new target. Unless confirmed, the file marks it as one to be reviewed."""

    text: str
    confirmed: bool = False
    typed: bool = False  # A person wrote this draft, so it is not marked as machine translation.


class Document(Protocol):
    segments: list[Segment]  # Those to be translated, in reading order.
    media_type: str

    def write(self, edits: Mapping[int, Edit]) -> bytes:
        """The same file with new targets, by index into `segments`, and all else as it was."""
