"""What an open editor hears of its colleagues' changes.

All of it goes through the store, so it does not matter which process serves whom.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document, Documents
from redraft.store.log import event_id
from redraft.store.schema import documents, events, segments
from redraft.store.segments import StoredSegment, in_batches


@dataclass(frozen=True, slots=True)
class Cursor:
    """A segment's state follows from its row and from the log, so each has its count."""

    revision: int
    sequence: int  # Of the workspace's last event, so that other workspaces wake no one here.


class News(NamedTuple):
    cursor: Cursor
    recut: bool  # Whether the document now has other segments. If so, none are listed.
    segments: list[StoredSegment]
    learned: bool  # Whether the memory has changed in other ways than through these segments.
    rechecked: bool  # Whether terms or dismissals have changed, and with them the findings.


class Head(NamedTuple):
    """Where a document stands. `recut` and `rechecked` are the revisions at which it last was."""

    cursor: Cursor
    recut: int
    rechecked: int


class _Logged(NamedTuple):
    positions: dict[str, set[int]]  # By what the events call their document.
    has_terms: bool


_SEQUENCE = (
    sa.select(sa.func.coalesce(sa.func.max(events.c.sequence), 0))
    .where(events.c.workspace == documents.c.workspace)
    .scalar_subquery()
)


def heads(database: Database, ids: Collection[str]) -> dict[str, Head]:
    """Of those of these documents that still exist."""
    query = sa.select(*documents.c["id", "revision"], _SEQUENCE, *documents.c["recut", "rechecked"])
    query = query.where(documents.c.workspace != "")
    with database.read() as connection:
        batches = (query.where(documents.c.id.in_(some)) for some in in_batches(list(ids)))
        rows = [row for batch in batches for row in connection.execute(batch)]
    return {row[0]: Head(Cursor(row[1], row[2]), row.recut, row.rechecked) for row in rows}


class NewsReader:
    """For one moment. It reads a stretch of a workspace's log once, however many ask about it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._logged = cache(self._read_log)

    def news(self, document: Document, since: Cursor, head: Head) -> News:
        logged = self._logged(document.workspace, since.sequence)
        name = event_id(f"{document.id}.1").removesuffix(".1")
        positions = set(logged.positions.get(name, ()))
        is_recut = head.recut > since.revision
        if head.cursor.revision > since.revision:
            written = sa.select(segments.c.position).filter_by(document=document.id)
            with self._database.read() as connection:
                positions.update(
                    connection.scalars(written.where(segments.c.revision > since.revision))
                )
        changed = [] if is_recut else Documents(self._database).at(document, sorted(positions))
        learned = any(other != name for other in logged.positions)
        rechecked = logged.has_terms or head.rechecked > since.revision
        return News(head.cursor, is_recut, changed, learned, rechecked)

    def _read_log(self, workspace: str, after: int) -> _Logged:
        query = sa.select(*events.c["kind", "id"]).filter_by(workspace=workspace)
        positions: defaultdict[str, set[int]] = defaultdict(set)
        has_terms = False
        with self._database.read() as connection:
            for kind, id in connection.execute(query.where(events.c.sequence > after)):
                # A segment's post-edit has its position, counted from 1: see `to_row`.
                name, _, number = id.rpartition(".")
                is_segment = number.isdecimal() and len(number) < 10
                positions[name if is_segment else ""].add(int(number) - 1 if is_segment else 0)
                has_terms |= kind == "term"
        return _Logged(positions, has_terms)
