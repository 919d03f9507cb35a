"""Rows that hold a file's name, and have no use once its document and its post-edits are gone."""

from collections.abc import Sequence

import sqlalchemy as sa

from redraft.store.schema import documents, efforts, imports, jobs, journal, postedits
from redraft.store.segments import in_batches

_UNUSED_SHARES = efforts.delete().where(
    ~sa.exists().where(documents.c.id == efforts.c.document),
    ~sa.exists().where(
        postedits.c.workspace == efforts.c.workspace, postedits.c.id == efforts.c.postedit
    ),
)
_IS_SPENT = imports.c.state.in_(["done", "stopped"]) & ~sa.exists().where(
    journal.c.workspace == imports.c.workspace, journal.c.import_id == imports.c.id
)
_ANSWERED_JOBS = jobs.delete().where(
    jobs.c.state.in_(["done", "failed", "cancelled"]), jobs.c.status.is_(None)
)


def drop_leftovers(connection: sa.Connection, workspace: str, ids: Sequence[str]) -> None:
    """After the records with these ids have been forgotten."""
    ours = _UNUSED_SHARES.where(efforts.c.workspace == workspace)
    for some in in_batches(ids):
        connection.execute(ours.where(efforts.c.postedit.in_(some)))
    spent = _IS_SPENT & (imports.c.workspace == workspace)  # Nothing of it is left to undo.
    if names := list(connection.scalars(sa.select(imports.c.name).where(spent))):
        connection.execute(imports.update().where(spent).values(state="undone", name="", sender=""))
        drop_jobs(connection, workspace, names)


def drop_shares(connection: sa.Connection, document: str) -> None:
    """After a document has been deleted."""
    connection.execute(_UNUSED_SHARES.where(efforts.c.document == document))


def drop_jobs(connection: sa.Connection, workspace: str, names: Sequence[str]) -> None:
    """The finished jobs that worked on these files or projects, unless a result is waiting."""
    ours = _ANSWERED_JOBS.where(jobs.c.workspace == workspace)
    for some in in_batches(names):
        connection.execute(ours.where(jobs.c.name.in_(some)))
