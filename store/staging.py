"""Adding and deleting large documents, all or nothing, in transactions that hold up no one.

The rows are written, and later removed, a batch at a time, while the document is in no workspace
and so is found by no one. One small transaction puts it into its workspace, or takes it out.
Whatever a crash leaves outside is swept up later.
"""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from redraft.formats.documents.segment import Segment
from redraft.store.database import Database
from redraft.store.documents import Document
from redraft.store.leftovers import drop_jobs, drop_shares
from redraft.store.packages import drop_if_unused
from redraft.store.schema import documents, segments
from redraft.store.segments import link, to_row
from redraft.text.pacing import checkpoint

_ROWS = 2000  # Segments in one transaction.
_ABANDONED = timedelta(hours=1)  # No upload takes so long, so its server has stopped.
_DISCARDED = {"workspace": "", "project": ""}


def stage(
    database: Database, document: Document, original: bytes, units: Sequence[Segment]
) -> None:
    """Store a document for `publish`. Until then its `project` says whose it is to become."""
    header = asdict(document) | {"original": original, "positions": len(units)}
    with database.write() as connection:
        staged = {"workspace": "", "project": document.workspace}
        connection.execute(documents.insert(), header | staged)
    rows = link([to_row(document.id, n, n, unit) for n, unit in enumerate(units)])
    for start in range(0, len(rows), _ROWS):
        checkpoint()
        if start:
            database.let_others_write()
        with database.write() as connection:
            connection.execute(segments.insert(), rows[start : start + _ROWS])


def publish(database: Database, document: Document) -> None:
    update = documents.update().filter_by(id=document.id)
    with database.write() as connection:
        connection.execute(update, {"workspace": document.workspace, "project": document.project})


def discard(database: Database, gone: Sequence[Document]) -> None:
    """Take documents out of sight for good. `sweep` then removes their rows."""
    with database.write() as connection:
        for document in gone:
            connection.execute(documents.update().filter_by(id=document.id), _DISCARDED)
            drop_jobs(connection, document.workspace, [document.name])
            if document.package:
                drop_if_unused(connection, document)


def discard_workspace(database: Database, workspace: str) -> None:
    with database.write() as connection:
        connection.execute(documents.update().filter_by(workspace=workspace), _DISCARDED)
        connection.execute(
            documents.update().filter_by(workspace="", project=workspace), _DISCARDED
        )


def sweep(database: Database) -> None:
    """Remove the documents that have been discarded or abandoned."""
    is_due = (documents.c.project == "") | (documents.c.created < datetime.now(UTC) - _ABANDONED)
    query = sa.select(*documents.c["id", "positions"]).filter_by(workspace="").where(is_due)
    with database.read() as connection:
        found = connection.execute(query).all()
    for id, positions in found:
        for end in range(_ROWS, positions, _ROWS):
            with database.write() as connection:
                connection.execute(
                    segments.delete().filter_by(document=id).where(segments.c.position < end)
                )
            database.let_others_write()
        with database.write() as connection:
            connection.execute(documents.delete().filter_by(id=id))
            drop_shares(connection, id)
    if found:
        database.erase()
