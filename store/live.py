"""What an open editor hears of its colleagues' changes.

All of it goes through the store, so it does not matter which process serves whom.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document, Documents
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


_SEQUENCE = (
    sa.select(sa.func.coalesce(sa.func.max(events.c.sequence), 0))
    .where(events.c.workspace == documents.c.workspace)
    .scalar_subquery()
)


def cursors(database: Database, ids: Collection[str]) -> dict[str, Cursor]:
    """Of those of these documents that still exist."""
    query = sa.select(*documents.c["id", "revision"], _SEQUENCE)
    with database.read() as connection:
        batches = (query.where(documents.c.id.in_(some)) for some in in_batches(list(ids)))
        return {id: Cursor(*counts) for it in batches for id, *counts in connection.execute(it)}


def news(database: Database, document: Document, since: Cursor) -> News | None:
    """None if the document is gone."""
    head = sa.select(*documents.c["recut", "revision"], _SEQUENCE)
    written = sa.select(segments.c.position).filter_by(document=document.id)
    logged = (
        sa.select(events.c.id)
        .filter_by(workspace=document.workspace)
        .where(events.c.sequence > since.sequence)
    )
    prefix = f"{document.id}."  # And the position, counted from 1: see `to_row`.
    with database.read() as connection:
        if not (row := connection.execute(head.where(documents.c.id == document.id)).first()):
            return None
        recut, cursor = row.recut > since.revision, Cursor(row[1], row[2])
        is_ours = events.c.id.startswith(prefix, autoescape=True)
        learned = connection.execute(logged.where(~is_ours).limit(1)).first() is not None
        positions = set(connection.scalars(written.where(segments.c.revision > since.revision)))
        ids = connection.scalars(logged.where(is_ours))
        numbers = (id.removeprefix(prefix) for id in ids)
        positions |= {int(it) - 1 for it in numbers if it.isdecimal() and len(it) < 10}
    changed = [] if recut else Documents(database).at(document, sorted(positions))
    return News(cursor, recut, changed, learned)
