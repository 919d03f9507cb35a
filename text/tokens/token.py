"""What a text is cut into."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple


class Kind(IntEnum):
    """Kinds from NUMBER on are protected: the model sees their class, never their text."""

    WORD = auto()
    PREFIX = auto()  # A clitic that leans on the next word: French l', Arabic al-.
    PUNCTUATION = auto()
    END = auto()  # Has no surface, and is there only to hold trailing whitespace.
    NUMBER = auto()
    PLACEHOLDER = auto()
    ADDRESS = auto()  # A URL, an e-mail address or a handle.
    CODE = auto()
    EMOJI = auto()
    TAG = auto()  # Complete in itself, as <br/> or a control character is.
    OPEN = auto()  # An opening tag, or a mark that works as one does: Markdown's `**`.
    CLOSE = auto()
    SYNTAX = auto()  # What stands around the branches of a message.


class Token(NamedTuple):
    surface: str
    space: str  # The whitespace before it.
    start: int  # The offset of the surface in the text.
    kind: Kind

    @property
    def end(self) -> int:
        return self.start + len(self.surface)


class Region(NamedTuple):
    """A stretch of text that a parser has made one token, before the scanner sees the rest."""

    start: int
    end: int
    kind: Kind


Span = tuple[int, int]  # Offsets in a text.

WORDS = frozenset({Kind.WORD, Kind.PREFIX})
# These say nothing about the words beside them, so their spacing is copied, not learned.
LAYOUT = frozenset({Kind.EMOJI, Kind.TAG, Kind.OPEN, Kind.CLOSE, Kind.SYNTAX})

DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# These part tokens as whitespace does, but leave no gap.
INVISIBLE = DIRECTION_MARKS + "\u200b\ufeff"


@dataclass(slots=True, eq=False)
class Word:
    """A target form on its way to becoming text."""

    form: str
    text: str
    links: list[int] = field(default_factory=list)
    origin: int | None = None  # For a class form, the source token whose text it has.

    @property
    def sources(self) -> list[int]:
        """The source tokens that it stands for."""
        return self.links if self.origin is None else [self.origin]


def trim(text: str, spans: Iterable[Span]) -> list[Span]:
    """The spans without their outer whitespace, and without those that hold nothing else."""
    trimmed = []
    for start, end in spans:
        part = text[start:end]
        if stripped := part.strip():
            start += len(part) - len(part.lstrip())
            trimmed.append((start, start + len(stripped)))
    return trimmed
