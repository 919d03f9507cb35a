"""Changing how a stored document is cut."""

from collections.abc import Sequence
from dataclasses import asdict

import sqlalchemy as sa

from redraft.formats.documents.segment import Segment
from redraft.store.database import Database
from redraft.store.documents import Document, StoredSegment, Work, to_row
from redraft.store.schema import segments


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
        query = sa.select(*segments.c["rank", "target"]).where(replaced).order_by("rank")
        found = connection.execute(query.with_for_update()).all()
        if [row.target for row in found] != [segment.work.target for segment in old]:
            return None
        first = (
            connection.execute(sa.select(sa.func.max(segments.c.position)).where(ours)).scalar_one()
            + 1
        )
        rank = found[0].rank
        connection.execute(segments.delete().where(replaced))
        later = segments.update().where(ours, segments.c.rank > rank)
        connection.execute(later.values(rank=segments.c.rank + len(new) - 1))
        rows = [
            to_row(document, first + n, rank + n, unit) | asdict(Work() if n else work)
            for n, unit in enumerate(new)
        ]
        connection.execute(segments.insert(), rows)
    return range(first, first + len(new))
