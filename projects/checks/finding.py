"""What is checked, and what is found."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Check = Literal[
    "tags",
    "placeholders",
    "numbers",
    "terms",
    "length",
    "speed",
    "omission",
    "addition",
    "negation",
    "untranslated",
    "doubled",
    "punctuation",
    "consistency",
    "spelling",
]

# These break a program, or change the meaning. The editor warns of them before it confirms.
SERIOUS: frozenset[Check] = frozenset(["tags", "placeholders", "numbers", "terms", "length"])


class Translated(NamedTuple):
    """A segment to check."""

    source: str  # Empty if only the translation is at hand.
    target: str
    note: str = ""  # It may state limits.
    sense: str | None = ""  # Segments of one source and sense must agree. None agrees with any.
    key: str = ""  # By which to find it in a file of strings, where its number is of no use.


class Fault(NamedTuple):
    check: Check
    message: str
    subject: str = ""  # The tag, number, term or word that it is about.


@dataclass(frozen=True, slots=True)
class Finding:
    id: str  # The same wherever the same source has this fault, so that it is dismissed once.
    check: Check
    message: str
    subject: str
