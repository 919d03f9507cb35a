"""What has happened to a segment: each change of its text or state, and each comment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from typing import Any, Literal

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import revise
from redraft.store.schema import history, segments
from redraft.store.segments import Cause, in_batches

Action = Literal["save", "confirm", "unconfirm", "approve", "reject", "comment", "version"]


@dataclass(frozen=True, slots=True)
class Entry:
    person: str
    action: Action
    cause: Cause = ""
    before: str | None = None  # A comment has neither text, and a new version has the sources.
    after: str | None = None
    comment: str = ""
    resolved: bool = False  # Of the comment.
    number: int = 0  # Counts up within the segment.
    created: datetime = field(default_factory=lambda: datetime.now(UTC))
    rewrite: str | None = None  # The change to many segments by which it can be undone.
    former: dict[str, Any] | None = None  # What undoing it gives back, besides `before`.


_NAMES = [it.name for it in fields(Entry)]
_ENTRIES = sa.select(history.c.position, *history.c[*_NAMES])


class History:
    """That of one document's segments, which are named by their positions."""

    def __init__(self, database: Database, document: str) -> None:
        self._database, self._document = database, document

    def entries(self, positions: Sequence[int]) -> dict[int, list[Entry]]:
        """Oldest first."""
        found: dict[int, list[Entry]] = {position: [] for position in positions}
        query = _ENTRIES.filter_by(document=self._document).order_by("number")
        with self._database.read() as connection:
            for some in in_batches(positions):
                for position, *row in connection.execute(query.where(history.c.position.in_(some))):
                    found[position].append(Entry(*row))
        return found

    def positions(self) -> set[int]:
        """Those that have any entry."""
        query = sa.select(history.c.position).filter_by(document=self._document).distinct()
        with self._database.read() as connection:
            return set(connection.scalars(query))

    def change(
        self, old: Mapping[int, Sequence[Entry]], new: Mapping[int, Sequence[Entry]]
    ) -> None:
        """Turn the histories that were read as `old` into `new`, and recount their comments."""
        gone = [(at, it) for at in new for it in old.get(at, ()) if it not in new[at]]
        added = [(at, it) for at in new for it in new[at] if it not in old.get(at, ())]
        with self._database.write() as connection:
            if gone:
                delete = history.delete().filter_by(
                    document=self._document, position=sa.bindparam("at"), number=sa.bindparam("n")
                )
                connection.execute(delete, [{"at": at, "n": it.number} for at, it in gone])
            if added:
                connection.execute(history.insert(), [self._row(*it) for it in added])
            if commented := sorted({at for at, it in gone + added if it.comment}):
                self._count_comments(connection, commented)

    def _row(self, position: int, entry: Entry) -> dict[str, Any]:
        values = {name: getattr(entry, name) for name in _NAMES}
        return {"document": self._document, "position": position, **values}

    def _count_comments(self, connection: sa.Connection, positions: list[int]) -> None:
        unresolved = (
            sa.select(sa.func.count())
            .where(history.c.document == self._document, history.c.position == segments.c.position)
            .where(history.c.comment != "", ~history.c.resolved)
        )
        revision = revise(connection, self._document)
        update = segments.update().filter_by(document=self._document)
        update = update.values(comments=unresolved.scalar_subquery(), revision=revision)
        for some in in_batches(positions):
            connection.execute(update.where(segments.c.position.in_(some)))
