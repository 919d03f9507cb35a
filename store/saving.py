"""Storing work on segments, together with its history and with who spent the effort."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document, revise
from redraft.store.effort import add_effort
from redraft.store.history import Action, Entry, record
from redraft.store.schema import segments
from redraft.store.segments import Cause, StoredSegment, Work, in_batches


class Review(NamedTuple):
    reviewer: str
    overruled: str | None  # The translator's wording, if the reviewer has approved another.


@dataclass(frozen=True, slots=True)
class Write:
    segment: StoredSegment
    action: Action
    work: Work
    replaces: str | None  # The target that the writer last saw.
    cause: Cause = ""
    comment: str = ""  # Why it is sent back.
    restores: Review | None = None  # The approval that this text had before it was replaced.


_UPDATE = segments.update().filter_by(document=sa.bindparam("of"), position=sa.bindparam("at"))


def save(
    database: Database, document: Document, writes: Sequence[Write], person: str
) -> list[Write]:
    """Store and return those whose segment has the target that they replace, or the new one.

    So a retry succeeds, and a writer who has missed another's change does not.
    """
    with database.write() as connection:
        found: dict[int, Any] = {}
        for positions in in_batches([write.segment.position for write in writes]):
            query = segments.select().filter_by(document=document.id)
            rows = connection.execute(query.where(segments.c.position.in_(positions)))
            found |= {row.position: row for row in rows}
        pairs = [(write, found.get(write.segment.position)) for write in writes]
        fresh = [(write, row) for write, row in pairs if row and _is_fresh(write, row, person)]
        if not fresh:
            return []
        where = {"of": document.id, "revision": revise(connection, document.id)}
        connection.execute(_UPDATE, [where | _values(write, row, person) for write, row in fresh])
        entries = {}
        for write, row in fresh:
            work = write.work
            spent = max(work.seconds - row.seconds, 0), max(work.keystrokes - row.keystrokes, 0)
            if any(spent):
                add_effort(connection, document.workspace, row.postedit, person, *spent)
            if _is_news(write, row):
                texts = row.target, work.target, write.comment
                entries[row.position] = Entry(person, write.action, write.cause, *texts)
        record(connection, document.id, entries)
    return [write for write, _ in fresh]


def mark_exception(database: Database, document: Document, position: int, exception: bool) -> None:
    with database.write() as connection:
        values = {"exception": exception, "revision": revise(connection, document.id)}
        connection.execute(_UPDATE, {"of": document.id, "at": position, **values})


def _is_fresh(write: Write, row: Any, person: str) -> bool:
    # A quick typist is in the next repetition before hearing that their own text has filled it.
    is_own_echo = row.cause == "repetition" and row.author == person and not write.cause
    return is_own_echo or row.target in (write.replaces, write.work.target)


def _is_news(write: Write, row: Any) -> bool:
    """A rating, or confirming what is confirmed, makes no history."""
    idle_in = {"confirm": ("confirmed", "approved"), "approve": ("approved",)}
    is_idle = write.action == "save" or write.segment.state in idle_in.get(write.action, ())
    return write.work.target != row.target or not is_idle


def _values(write: Write, row: Any, person: str) -> dict[str, Any]:
    is_changed = write.work.target != row.target
    return asdict(write.work) | {
        "at": row.position,
        "seconds": max(write.work.seconds, row.seconds),
        "keystrokes": max(write.work.keystrokes, row.keystrokes),
        "author": person if is_changed else row.author,
        "cause": write.cause if is_changed else row.cause,
        # It stays sent back while it is being mended.
        "rejected": row.rejected if write.action == "save" else write.action == "reject",
        # Once reopened, a target that was final in the file no longer counts as done.
        "imported": None if write.action in ("unconfirm", "reject") else row.imported,
    }
