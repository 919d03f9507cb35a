"""Changes that were made to many segments at once. Their segments' histories hold the details."""

from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.schema import documents, history, rewrites

_LISTED = 20


@dataclass(frozen=True, slots=True)
class Rewrite:
    id: str
    summary: str
    person: str
    created: datetime
    segments: int  # Those in which it has not been undone.


class Rewrites:
    """Those of one workspace.

    One that spans projects has a part in each, whose id is its own with a dash and a number.
    """

    def __init__(self, database: Database, workspace: str) -> None:
        self._database = database
        self._ours = sa.select(documents.c.id).filter_by(workspace=workspace)

    def add(self, id: str, project: str, summary: str, person: str) -> None:
        """In place of any with this id."""
        row = {"id": id, "project": project, "summary": summary, "person": person}
        with self._database.write() as connection:
            connection.execute(rewrites.delete().filter_by(id=id))
            connection.execute(rewrites.insert(), row | {"created": datetime.now(UTC)})

    def latest(self, project: str) -> list[Rewrite]:
        """Newest first."""
        header = rewrites.c["id", "summary", "person", "created"]
        query = (
            sa.select(*header, sa.func.count().label("segments"))
            .join(history, history.c.rewrite == rewrites.c.id)
            .where(rewrites.c.project == project, history.c.document.in_(self._ours))
            .group_by(*header)
            .order_by(rewrites.c.created.desc())
        )
        with self._database.read() as connection:
            return [Rewrite(**row) for row in connection.execute(query.limit(_LISTED)).mappings()]

    def places(self, id: str) -> list[tuple[str, int, int]]:
        """The document, the position and the number of each history entry that it has made."""
        parts = sa.select(rewrites.c.id).where(
            (rewrites.c.id == id) | rewrites.c.id.startswith(f"{id}-", autoescape=True)
        )
        query = sa.select(*history.c["document", "position", "number"]).where(
            history.c.rewrite.in_(parts), history.c.document.in_(self._ours)
        )
        with self._database.read() as connection:
            return [(row[0], row[1], row[2]) for row in connection.execute(query)]
