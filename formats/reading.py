"""How a file of pairs is to be read, and what was found on the way."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

# The first two are imports. A corpus is to train on, and a stream to simulate a translator with.
Purpose = Literal["memory", "glossary", "corpus", "stream"]


@dataclass(frozen=True, slots=True)
class ColumnChoice:
    """The user's word on a table. A column is named by its heading, or by its number from 1."""

    source: str | None = None
    target: str | None = None
    header: bool | None = None  # Whether the first row holds headings. None leaves it to the table.


@dataclass(slots=True)
class Reading:
    purpose: Purpose = "memory"
    choice: ColumnChoice = field(default_factory=ColumnChoice)

    skipped: Counter[str] = field(default_factory=Counter)  # What was left out, by reason.
    warnings: list[str] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)  # As the files spell them.
    columns: list[tuple[str, str]] = field(default_factory=list)  # Heading, and what it is read as.
