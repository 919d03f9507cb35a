"""A source file beside its translation into one language."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from redraft.formats.documents.aligning.pairs import renumbered
from redraft.formats.documents.segment import Edit, Segment
from redraft.formats.documents.updating.records import NOTHING, Record, digest_of
from redraft.formats.file import File


@dataclass(slots=True)
class String:
    """A string, a plural form or a paragraph of the source, and what the translation has for it."""

    name: str
    segment: Segment
    entry: str  # Names the least part of the file that can be written, which others may share.
    line: int  # In the translated file. Zero if that lacks it.
    # With the source's tags. Empty if the file has something there that is not read as this string.
    text: str | None = None
    digest: str = NOTHING
    is_confirmed: bool | None = None  # None where the format cannot say.
    record: Record | None = None
    has_moved: bool = False  # Its text still stands under the name that it had.

    @property
    def source_digest(self) -> str:
        return digest_of(self.segment.source, self.segment)

    @property
    def label(self) -> str:
        return self.segment.key or " ".join(self.segment.source.split())[:60]

    def take(self, translation: Segment) -> None:
        """From a file in one language, where a translation reads as a segment's source."""
        has_tags = translation.looks or self.segment.looks
        self.text = renumbered(translation, self.segment) if has_tags else translation.source
        self.digest = digest_of(translation.source, translation)


class Catalog(ABC):
    source: File  # The strings are segments of this.
    target: File | None  # None until there is something to write.
    strings: list[String]
    gone: list[str]  # The entries that the source once had, and the translation still has.
    replaced: Sequence[Segment] = ()  # Confirmed translations of sources that are no more.
    strays: list[str]  # Those that only the translation is known to have had.

    @abstractmethod
    def updated(self, edits: Mapping[int, Edit], *, prune: bool = False) -> Self:
        """As it is with these edits, by index into `strings`, and without what is gone.

        An empty edit takes a translation out. With `prune`, the strays go too.
        """

    @abstractmethod
    def records(self, of_strings: Sequence[Record]) -> list[Record]:
        """All that the next update must know, given a record for each string."""

    @property
    def data(self) -> bytes | None:
        return self.target.read() if self.target else None


def recall(strings: Iterable[String], records: Iterable[Record]) -> None:
    """Give each string its record. A merge may leave two, and the file says which holds."""
    by_name = defaultdict(list)
    for record in records:
        by_name[record.name].append(record)
    for it in strings:
        it.record = max(by_name.get(it.name, []), key=partial(_fit, it), default=None)


def _fit(string: String, record: Record) -> tuple[bool, bool, bool]:
    is_read = record.state == "reviewed"
    return record.target == string.digest, record.source == string.source_digest, is_read


def follow_moves(
    strings: Sequence[String], records: Iterable[Record], translations: Mapping[str, Segment]
) -> None:
    """A string under a new key, or at a new place in a list, keeps its translation.

    `translations` are those that the file has now, both by their keys and by their digests.
    """
    held = {it.record.name for it in strings if it.record and it.record.source == it.source_digest}
    vacant: defaultdict[str, list[Record]] = defaultdict(list)
    for record in records:
        if record.name not in held and record.state in ("reviewed", "machine"):
            vacant[record.source].append(record)
    for it in strings if vacant else ():
        if (it.record and it.record.name in held) or not (found := vacant.get(it.source_digest)):
            continue
        record = found.pop(0)
        former = translations.get(record.name) or translations.get(record.target)
        if it.digest == record.target:  # Someone has moved the translation too.
            it.record = record
        elif former and (it.text is None or (it.record and it.record.target == it.digest)):
            it.take(former)
            it.record, it.has_moved, it.is_confirmed = record, True, None


def by_digest(translations: Iterable[Segment]) -> dict[str, Segment]:
    return {digest_of(it.source, it): it for it in translations}
