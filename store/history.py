"""What has happened to a segment: each change of its text or state, and each comment."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from typing import Literal

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document, revise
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

    def repeats(self, last: "Entry") -> bool:
        """As a request does that is sent again because its answer was lost."""
        is_same = all(
            getattr(self, it) == getattr(last, it) for it in ("person", "action", "comment")
        )
        return is_same and self.before == self.after == last.after

    def continues(self, last: "Entry") -> bool:
        """Typing is saved again and again, and then confirmed: all that is one change."""
        is_typed = last.action == "save" and not (last.cause or self.cause)
        return is_typed and self.person == last.person and self.action != "comment"


_ENTRIES = sa.select(history.c.position, *(history.c[it.name] for it in fields(Entry)))


def record(connection: sa.Connection, document: str, entries: Mapping[int, Entry]) -> None:
    """Add an entry to the history of each of these positions."""
    latest: dict[int, Entry] = {}
    for positions in in_batches(list(entries)):
        query = _ENTRIES.filter_by(document=document).where(history.c.position.in_(positions))
        latest |= {row[0]: Entry(*row[1:]) for row in connection.execute(query.order_by("number"))}
    rows = []
    for position, entry in entries.items():
        if last := latest.get(position):
            if entry.repeats(last):
                continue
            entry = replace(entry, number=last.number + 1)
            if entry.continues(last):
                entry = replace(entry, before=last.before)
                at = {"document": document, "position": position, "number": last.number}
                connection.execute(history.delete().filter_by(**at))
        if entry.action != "save" or entry.before != entry.after:
            rows.append({"document": document, "position": position, **asdict(entry)})
    if rows:
        connection.execute(history.insert(), rows)
    approved = [position for position, entry in entries.items() if entry.action == "approve"]
    answered = _resolve_rejections(connection, document, approved)
    if changed := answered | {position for position, entry in entries.items() if entry.comment}:
        _count_comments(connection, document, sorted(changed))


def move_history(connection: sa.Connection, document: str, old: Sequence[int], new: int) -> None:
    """Give a new segment the histories of those that it takes the place of."""
    query = history.select().filter_by(document=document).where(history.c.position.in_(old))
    found = connection.execute(query.order_by("created", "number")).all()
    if found:
        rows = [row._asdict() | {"position": new, "number": n} for n, row in enumerate(found)]
        connection.execute(history.insert(), rows)
    if any(row.comment for row in found):
        _count_comments(connection, document, [new])


class History:
    def __init__(self, database: Database, document: Document, position: int) -> None:
        self._database = database
        self._document, self._position = document.id, position
        self._at = {"document": document.id, "position": position}

    def entries(self) -> Sequence[Entry]:
        """Oldest first."""
        with self._database.read() as connection:
            rows = connection.execute(_ENTRIES.filter_by(**self._at).order_by("number"))
            return [Entry(*row[1:]) for row in rows]

    def comment(self, person: str, text: str) -> None:
        with self._database.write() as connection:
            if connection.scalar(sa.select(segments.c.document).filter_by(**self._at)):
                entry = Entry(person, "comment", comment=text)
                record(connection, self._document, {self._position: entry})

    def resolve(self, number: int, resolved: bool) -> None:
        update = history.update().filter_by(**self._at, number=number).values(resolved=resolved)
        with self._database.write() as connection:
            connection.execute(update)
            _count_comments(connection, self._document, [self._position])


def _resolve_rejections(connection: sa.Connection, document: str, positions: list[int]) -> set[int]:
    """Returns the positions that had any."""
    found: set[int] = set()
    at = {"document": document, "action": "reject", "resolved": False}
    for some in in_batches(positions):
        among = history.c.position.in_(some)
        found.update(connection.scalars(sa.select(history.c.position).filter_by(**at).where(among)))
        connection.execute(history.update().filter_by(**at).where(among).values(resolved=True))
    return found


def _count_comments(connection: sa.Connection, document: str, positions: list[int]) -> None:
    unresolved = (
        sa.select(sa.func.count())
        .where(history.c.document == document, history.c.position == segments.c.position)
        .where(history.c.comment != "", ~history.c.resolved)
    )
    values = {"comments": unresolved.scalar_subquery(), "revision": revise(connection, document)}
    update = segments.update().filter_by(document=document).values(values)
    for some in in_batches(positions):
        connection.execute(update.where(segments.c.position.in_(some)))
