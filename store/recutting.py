"""Changing how a stored document is cut."""

from collections.abc import Sequence
from dataclasses import asdict

import sqlalchemy as sa

from redraft.formats.documents.segment import Segment
from redraft.store.database import Database
from redraft.store.documents import Document, revise
from redraft.store.effort import move_effort
from redraft.store.history import move_history
from redraft.store.schema import documents, segments
from redraft.store.segments import StoredSegment, Work, link, to_row


def recut(
    database: Database,
    document: Document,
    old: Sequence[StoredSegment],
    new: Sequence[Segment],
    work: Work,
) -> range | None:
    """Put new segments in the place of old ones, and give the first the work done so far.

    Returns their positions, or None if an old one has changed since it was read.
    """
    ours = segments.c.document == document.id
    replaced = ours & segments.c.position.in_([segment.position for segment in old])
    with database.write() as connection:
        query = sa.select(*segments.c["rank", "target", "place"]).where(replaced).order_by("rank")
        found = connection.execute(query).all()
        if [row[1:] for row in found] != [(it.work.target, it.place) for it in old]:
            return None
        positions, rank = take_positions(connection, document, len(new)), found[0].rank
        later = segments.update().where(ours, segments.c.rank > found[-1].rank)
        connection.execute(later.values(rank=segments.c.rank + len(new) - len(old)))
        rows = [
            to_row(document.id, positions[n], rank + n, unit) | asdict(Work() if n else work)
            for n, unit in enumerate(new)
        ]
        connection.execute(segments.insert(), rows)
        move_effort(connection, document.workspace, [s.postedit for s in old], rows[0]["postedit"])
        move_history(connection, document.id, [s.position for s in old], positions[0])
        connection.execute(segments.delete().where(replaced))
        _relink(connection, document, positions)
        revise(connection, document.id, recut=True)
    return positions


def take_positions(connection: sa.Connection, document: Document, count: int) -> range:
    """Positions that the document has never had."""
    query = sa.select(documents.c.positions).filter_by(id=document.id)
    first = connection.execute(query).scalar_one()
    connection.execute(documents.update().filter_by(id=document.id), {"positions": first + count})
    return range(first, first + count)


def _relink(connection: sa.Connection, document: Document, made: range) -> None:
    """The new segments have neighbours, and are the new neighbours of two others."""
    query = sa.select(*segments.c["position", "fingerprint"]).filter_by(document=document.id)
    rows = link([row._asdict() for row in connection.execute(query.order_by(segments.c.rank))])
    start = next(n for n, row in enumerate(rows) if row["position"] in made)
    for row in rows[max(start - 1, 0) : start + len(made) + 1]:
        update = segments.update().filter_by(document=document.id, position=row["position"])
        connection.execute(update, {"neighbours": row["neighbours"]})
