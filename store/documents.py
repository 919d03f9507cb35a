"""The editor's documents: each is one file of a project, in one target language."""

import re
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.schema import documents, segments
from redraft.store.segments import (
    DONE,
    JOINED,
    SEGMENTS,
    STATE,
    StoredSegment,
    fingerprint,
    in_batches,
    to_segment,
)


@dataclass(frozen=True, slots=True)
class Document:
    id: str  # Also the `document` scope of its post-edits.
    workspace: str
    name: str
    source_lang: str
    target_lang: str
    domain: str
    created: datetime
    format: str  # The name of the format as which it was read.
    project: str
    version: int = 1  # Of the source file.
    package: str = ""  # The name of the agency's package that it came in, if any,
    part: str = ""  # and its path there.


@dataclass(frozen=True, slots=True)
class Progress:
    total: int
    done: int  # Confirmed, approved, or final in the file.
    drafts: int  # Those sent back included.
    approved: int
    rejected: int


class Located(NamedTuple):
    document: Document
    segment: StoredSegment


class Twin(NamedTuple):
    """A segment whose source and key are another's too."""

    document: str
    position: int
    fingerprint: int
    key: str | None
    note: str


def new_id(name: str) -> str:
    """An id outlives its document in exported post-edits, so it says what the document was."""
    slug = re.sub(r"\W+", "-", name[:32].lower()).strip("-")
    return f"{slug or 'document'}-{secrets.token_hex(6)}"


def revise(connection: sa.Connection, id: str, *, recut: bool = False) -> int | None:
    """Count a write, which tells open editors to look. None if the document is gone."""
    revision = documents.c.revision + 1
    values = {"revision": revision} | ({"recut": revision} if recut else {})
    connection.execute(documents.update().filter_by(id=id).values(values))
    count: int | None = connection.scalar(sa.select(documents.c.revision).filter_by(id=id))
    return count


_HEADER = [documents.c[field.name] for field in fields(Document)]


class Documents:
    """A document is found only within its workspace."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, workspace: str, id: str) -> Document | None:
        return next(iter(self.all(workspace, id=id)), None)

    def all(self, workspace: str, **columns: str) -> list[Document]:
        """Those with these values, such as a `project`. Oldest first."""
        query = sa.select(*_HEADER).filter_by(workspace=workspace, **columns)
        return [Document(*row) for row in self._read(query.order_by("created", "target_lang"))]

    def names(self, workspace: str) -> dict[str, str]:
        """By id. A file that goes into several languages has the language after its name."""
        found = self.all(workspace)
        times = Counter((it.project, it.name) for it in found)
        return {
            it.id: it.name + f" ({it.target_lang})" * (times[it.project, it.name] > 1)
            for it in found
        }

    def progress(self, workspace: str, **columns: str) -> dict[str, Progress]:
        """By document."""
        kinds = DONE, ("draft", "rejected"), ("approved",), ("rejected",)
        count = sa.func.count()
        query = (
            sa.select(documents.c.id, count, *(count.filter(STATE.in_(it)) for it in kinds))
            .select_from(JOINED)
            .where(documents.c.workspace == workspace)
            .where(*(documents.c[name] == value for name, value in columns.items()))
            .group_by(documents.c.id)
        )
        return {id: Progress(*counts) for id, *counts in self._read(query)}

    def original(self, document: Document) -> bytes | None:
        rows = self._read(sa.select(documents.c.original).filter_by(id=document.id))
        return rows[0].original if rows else None

    def update_segments(self, document: Document, values: Mapping[int, Mapping[str, Any]]) -> None:
        """By position. All must name the same columns."""
        update = segments.update().filter_by(document=document.id, position=sa.bindparam("at"))
        with self._database.write() as connection:
            revision = revise(connection, document.id)
            rows = [
                {**row, "at": position, "revision": revision} for position, row in values.items()
            ]
            if rows:
                connection.execute(update, rows)

    def segments(self, document: Document) -> list[StoredSegment]:
        query = _segments_of(document).order_by(segments.c.rank)
        return [to_segment(row) for row in self._read(query)]

    def at(self, document: Document, positions: Sequence[int]) -> list[StoredSegment]:
        """Those of the positions that the document has, in no order."""
        if not positions:
            return []
        ours = _segments_of(document)
        queries = (ours.where(segments.c.position.in_(some)) for some in in_batches(positions))
        return [to_segment(row) for query in queries for row in self._read(query)]

    def segment(self, document: Document, position: int) -> StoredSegment | None:
        return next(iter(self.at(document, [position])), None)

    def following(self, document: Document, position: int) -> StoredSegment | None:
        own = segments.alias()
        rank = sa.select(own.c.rank).filter_by(document=document.id, position=position)
        query = SEGMENTS.where(
            documents.c.id == document.id, segments.c.rank > rank.scalar_subquery()
        )
        return next(map(to_segment, self._read(query.order_by(segments.c.rank).limit(1))), None)

    def with_sources(
        self, document: Document, sources: Iterable[str], *, in_any_project: bool = False
    ) -> list[Located]:
        """The segments with these sources in the document's project and languages."""
        wanted, start = set(sources), -len(_HEADER)
        query = SEGMENTS.add_columns(*_HEADER).where(_beside(document, in_any_project))
        found = (
            Located(Document(*row[start:]), to_segment(row[:start]))
            for some in in_batches(list(set(map(fingerprint, wanted))))
            for row in self._read(query.where(segments.c.fingerprint.in_(some)))
        )
        return [it for it in found if it.segment.source in wanted]

    def twins(self, document: Document) -> list[Twin]:
        """Those in the document's project and languages."""
        string = segments.c["fingerprint", "msgctxt"]
        times = sa.func.count().over(partition_by=string).label("times")
        counted = (
            sa.select(*segments.c["document", "position"], *string, segments.c.note, times)
            .select_from(documents.join(segments))
            .where(_beside(document))
            .subquery()
        )
        return [
            Twin(*row[:-1]) for row in self._read(sa.select(counted).where(counted.c.times > 1))
        ]

    def _read(self, query: sa.Executable) -> Sequence[Any]:
        with self._database.read() as connection:
            return connection.execute(query).all()


def _segments_of(document: Document) -> sa.Select[Any]:
    return SEGMENTS.where(
        documents.c.id == document.id, documents.c.workspace == document.workspace
    )


def _beside(document: Document, in_any_project: bool = False) -> sa.ColumnElement[bool]:
    names = ["workspace", "source_lang", "target_lang", *["project"] * (not in_any_project)]
    return sa.and_(*(documents.c[name] == getattr(document, name) for name in names))
