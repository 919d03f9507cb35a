"""Who is in a document, and where each person last was in it."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document, revise
from redraft.store.schema import places
from redraft.store.segments import in_batches

PRESENCE = timedelta(seconds=45)  # How long someone counts as present, unless it is renewed.


def present(database: Database, documents: Sequence[str]) -> dict[str, dict[str, int | None]]:
    """By document, the position of each person who is in it."""
    found: dict[str, dict[str, int | None]] = {id: {} for id in documents}
    query = sa.select(*places.c["document", "person", "position"]).order_by("person")
    query = query.where(places.c.present_until > datetime.now(UTC))
    with database.read() as connection:
        for some in in_batches(documents):
            for id, person, position in connection.execute(
                query.where(places.c.document.in_(some))
            ):
                found[id][person] = position
    return found


class Places:
    """One person's place in one document."""

    def __init__(self, database: Database, document: Document, person: str) -> None:
        self._database = database
        self._document = document.id
        self._at = {"document": document.id, "person": person}
        self._until: datetime | None = None

    def last(self) -> int | None:
        query = sa.select(places.c.position).filter_by(**self._at)
        with self._database.read() as connection:
            position: int | None = connection.scalar(query)
        return position

    def move(self, position: int) -> None:
        with self._database.write() as connection:
            if revise(connection, self._document):
                self._set(connection, {"position": position})

    def stay(self) -> None:
        """Only an arrival is news to the others."""
        now = datetime.now(UTC)
        query = sa.select(places.c.present_until).filter_by(**self._at)
        with self._database.write() as connection:
            until = connection.scalar(query)
            if (until and until > now) or revise(connection, self._document):
                self._until = now + PRESENCE
                self._set(connection, {"present_until": self._until})

    def leave(self) -> None:
        """Unless they have come again since `stay`, as on reloading the page."""
        update = places.update().filter_by(**self._at, present_until=self._until)
        with self._database.write() as connection:
            if connection.execute(update, {"present_until": None}).rowcount:
                revise(connection, self._document)

    def _set(self, connection: sa.Connection, values: dict[str, object]) -> None:
        if not connection.execute(places.update().filter_by(**self._at), values).rowcount:
            connection.execute(places.insert(), self._at | values)
