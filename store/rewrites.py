"""Changes that were made to many segments at once, kept so that they can be undone together."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.saving import Review
from redraft.store.schema import documents, rewrites

_LISTED = 20


class Change(NamedTuple):
    position: int
    before: str
    after: str
    review: Review | None = None  # Of the text before, if that was approved.


Changes = Mapping[str, Sequence[Change]]  # By document.


@dataclass(frozen=True, slots=True)
class Rewrite:
    id: str
    summary: str
    person: str
    created: datetime
    segments: int


class Rewrites:
    """Each document has its own part of a rewrite, which is deleted with it."""

    def __init__(self, database: Database, workspace: str) -> None:
        self._database = database
        self._ours = sa.select(documents.c.id).filter_by(workspace=workspace)

    def add(self, summary: str, person: str, changes: Changes) -> str:
        id = secrets.token_hex(8)
        header = {"id": id, "summary": summary, "person": person, "created": datetime.now(UTC)}
        with self._database.write() as connection:
            for document, each in changes.items():
                part = {"document": document, "segments": len(each), "changes": list(each)}
                connection.execute(rewrites.insert(), header | part)
        return id

    def latest(self, project: str) -> list[Rewrite]:
        header = rewrites.c["id", "summary", "person", "created"]
        query = (
            sa.select(*header, sa.func.sum(rewrites.c.segments).label("segments"))
            .where(rewrites.c.document.in_(self._ours.filter_by(project=project)))
            .group_by(*header)
            .order_by(rewrites.c.created.desc())
        )
        with self._database.read() as connection:
            return [Rewrite(**row) for row in connection.execute(query.limit(_LISTED)).mappings()]

    def changes(self, id: str) -> Changes:
        """Empty if the workspace has no such rewrite."""
        query = sa.select(*rewrites.c["document", "changes"]).where(self._named(id))
        with self._database.read() as connection:
            rows = connection.execute(query).all()
        return {document: [_change(*change) for change in each] for document, each in rows}

    def delete(self, id: str) -> None:
        with self._database.write() as connection:
            connection.execute(rewrites.delete().where(self._named(id)))

    def _named(self, id: str) -> sa.ColumnElement[bool]:
        return (rewrites.c.id == id) & rewrites.c.document.in_(self._ours)


def _change(position: int, before: str, after: str, review: list[Any] | None = None) -> Change:
    return Change(position, before, after, Review(*review) if review else None)
