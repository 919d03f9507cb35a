"""Changing which segments a stored document has: by a split, a join or a new version."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document, revise
from redraft.store.schema import documents, segments
from redraft.store.segments import in_batches, link

Row = dict[str, Any]


class Recutting:
    """All steps belong in one transaction, which `finish` comes last in."""

    def __init__(self, database: Database, document: Document) -> None:
        self._database, self._document = database, document
        self._ours = segments.c.document == document.id

    def take_positions(self, count: int) -> range:
        """Positions that the document has never had."""
        header = documents.c.id == self._document.id
        with self._database.write() as connection:
            first = connection.execute(sa.select(documents.c.positions).where(header)).scalar_one()
            connection.execute(documents.update().where(header), {"positions": first + count})
        return range(first, first + count)

    def put_file(self, original: bytes) -> bool:
        """With the document's name, format and version. False unless that is the next version."""
        it = self._document
        update = documents.update().filter_by(id=it.id, version=it.version - 1)
        values = {"name": it.name, "format": it.format, "version": it.version, "original": original}
        with self._database.write() as connection:
            return connection.execute(update, values).rowcount > 0

    def make_room(self, old: Sequence[int], count: int) -> int:
        """Move the later segments, for so many to stand in place of `old`. Returns their rank."""
        query = sa.select(sa.func.min(segments.c.rank), sa.func.max(segments.c.rank))
        with self._database.write() as connection:
            first, last = connection.execute(
                query.where(self._ours, segments.c.position.in_(old))
            ).one()
            later = segments.update().where(self._ours, segments.c.rank > last)
            connection.execute(later.values(rank=segments.c.rank + count - len(old)))
        return int(first)

    def insert(self, rows: Sequence[Row]) -> None:
        if rows:
            with self._database.write() as connection:
                connection.execute(segments.insert(), rows)

    def update(self, values: Mapping[int, Row]) -> None:
        """By position. All must name the same columns."""
        if rows := [{**row, "at": position} for position, row in values.items()]:
            update = segments.update().where(self._ours, segments.c.position == sa.bindparam("at"))
            with self._database.write() as connection:
                connection.execute(update, rows)

    def finish(self, gone: Sequence[int]) -> None:
        """Delete the segments that have been replaced, and tell open editors."""
        with self._database.write() as connection:
            for some in in_batches(gone):
                connection.execute(
                    segments.delete().where(self._ours, segments.c.position.in_(some))
                )
            revise(connection, self._document.id, recut=True)
        self._database.erase()

    def relink(self, made: range) -> None:
        """The new segments have neighbours, and are the new neighbours of two others."""
        query = sa.select(*segments.c["position", "fingerprint"]).where(self._ours)
        with self._database.read() as connection:
            rows = link(
                [it._asdict() for it in connection.execute(query.order_by(segments.c.rank))]
            )
        start = next(n for n, row in enumerate(rows) if row["position"] in made)
        near = rows[max(start - 1, 0) : start + len(made) + 1]
        self.update({row["position"]: {"neighbours": row["neighbours"]} for row in near})
