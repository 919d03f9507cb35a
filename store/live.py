"""What an open editor hears of its colleagues: their changes, and where they are.

All of it goes through the store, so it does not matter which process serves whom.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document, Documents, revise
from redraft.store.log import LATEST
from redraft.store.schema import documents, events, places, segments
from redraft.store.segments import StoredSegment, in_batches

PRESENCE = timedelta(seconds=45)  # How long someone counts as present, unless it is renewed.


@dataclass(frozen=True, slots=True)
class Cursor:
    """A segment's state follows from its row and from the log, so each has its count."""

    revision: int
    sequence: int


class News(NamedTuple):
    cursor: Cursor
    recut: bool  # Whether the document now has other segments. If so, none are listed.
    segments: list[StoredSegment]
    learned: bool  # Whether the memory has changed in other ways than through these segments.


def cursor_of(database: Database, document: Document) -> Cursor:
    with database.read() as connection:
        return Cursor(document.revision, connection.execute(LATEST).scalar_one())


def cursors(database: Database, ids: Collection[str]) -> dict[str, Cursor]:
    """Of those of these documents that still exist."""
    query = sa.select(*documents.c["id", "revision"], LATEST.scalar_subquery())
    with database.read() as connection:
        batches = (query.where(documents.c.id.in_(some)) for some in in_batches(list(ids)))
        return {id: Cursor(*counts) for it in batches for id, *counts in connection.execute(it)}


def news(database: Database, document: Document, since: Cursor) -> News | None:
    """None if the document is gone."""
    head = sa.select(*documents.c["recut", "revision"], LATEST.scalar_subquery())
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


class Places:
    """Where in a document one person is, or last was, and where the others are."""

    def __init__(self, database: Database, document: Document, person: str) -> None:
        self._database = database
        self._document, self._person = document.id, person
        self._until: datetime | None = None

    def last(self) -> int | None:
        query = sa.select(places.c.position).filter_by(document=self._document, person=self._person)
        with self._database.read() as connection:
            position: int | None = connection.scalar(query)
        return position

    def others(self) -> dict[str, int | None]:
        """The position of each colleague who is present."""
        query = (
            sa.select(*places.c["person", "position"])
            .filter_by(document=self._document)
            .where(places.c.person != self._person, places.c.present_until > datetime.now(UTC))
        )
        with self._database.read() as connection:
            return {
                row.person: row.position for row in connection.execute(query.order_by("person"))
            }

    def move(self, position: int) -> None:
        self._set(position=position)

    def stay(self) -> None:
        self._until = datetime.now(UTC) + PRESENCE
        self._set(present_until=self._until)

    def leave(self) -> None:
        """Unless they have come again since `stay`, as on reloading the page."""
        at = {"document": self._document, "person": self._person, "present_until": self._until}
        with self._database.write() as connection:
            if connection.execute(
                places.update().filter_by(**at).values(present_until=None)
            ).rowcount:
                revise(connection, self._document)

    def _set(self, **values: object) -> None:
        at = {"document": self._document, "person": self._person}
        with self._database.write() as connection:
            if revise(connection, self._document) is None:
                return
            if not connection.execute(places.update().filter_by(**at).values(values)).rowcount:
                connection.execute(places.insert(), at | values)
