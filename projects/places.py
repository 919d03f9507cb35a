"""A segment as a list of many documents' segments shows it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from redraft.formats.documents.chips import find_tags
from redraft.projects.actor import OpenDocument
from redraft.store.segments import StoredSegment
from redraft.text.pacing import checkpoint


@dataclass(slots=True)
class Row:
    document: str
    name: str  # The document's.
    source_lang: str
    target_lang: str
    position: int
    number: int  # In reading order, from 1.
    source: str
    target: str
    tags: list[str]
    looks: dict[str, str]


class Place(NamedTuple):
    opened: OpenDocument
    number: int
    segment: StoredSegment

    @property
    def target(self) -> str:
        return self.segment.work.target or ""

    def row(self) -> Row:
        document, segment = self.opened.document, self.segment
        return Row(
            *(document.id, document.name, document.source_lang, document.target_lang),
            *(segment.position, self.number, segment.source, self.target),
            tags=find_tags(segment.source, document.source_lang),
            looks=segment.looks,
        )


def places_in(documents: Iterable[OpenDocument]) -> Iterator[Place]:
    for opened in documents:
        for number, segment in enumerate(opened.segments(), 1):
            checkpoint()
            yield Place(opened, number, segment)


def by_languages(documents: Iterable[OpenDocument]) -> list[list[OpenDocument]]:
    groups: defaultdict[tuple[str, str], list[OpenDocument]] = defaultdict(list)
    for opened in documents:
        groups[opened.languages].append(opened)
    return list(groups.values())
