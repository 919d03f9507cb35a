"""Workspaces as wholes. One exists for as long as any row names it."""

from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from redraft.store import log, schema, staging
from redraft.store.database import Database
from redraft.store.rows import TABLES

_BATCH = 2000  # Records in one transaction.
_COUNTED = "projects", "postedits", "terms", "keys"
# A deleted record's row is emptied where it lies, and documents are swept: see `log` and `staging`.
_PLAIN = [
    table
    for table in schema.metadata.sorted_tables
    if "workspace" in table.c and table not in (*TABLES.values(), schema.documents)
]


@dataclass(frozen=True, slots=True)
class Contents:
    projects: int
    postedits: int
    terms: int
    keys: int


def list_workspaces(database: Database) -> dict[str, Contents]:
    """By name, in alphabetical order."""
    tables = schema.metadata.tables
    with database.read() as connection:
        names = sa.union(
            *(sa.select(it.c.workspace) for it in (*_PLAIN, *TABLES.values())),
            sa.select(schema.shares.c.reader),
        )
        found = sorted(filter(None, connection.scalars(names)), key=str.casefold)
        counts = [
            {row[0]: row[1] for row in connection.execute(_counting(tables[it]))} for it in _COUNTED
        ]
    return {name: Contents(*(each.get(name, 0) for each in counts)) for name in found}


def delete_workspace(database: Database, workspace: str) -> None:
    """Remove all that it holds, and its name. If this is stopped, running it again finishes it."""
    with database.write() as connection:
        _delete_keys(connection, workspace)
        for side in schema.shares.c["workspace", "reader"]:
            connection.execute(schema.shares.delete().where(side == workspace))
        staging.discard_workspace(database, workspace)
    for kind, table in TABLES.items():
        live = sa.select(table.c.sequence).filter_by(workspace=workspace).limit(_BATCH)
        while True:
            with database.write() as connection:
                log.blank(connection, kind, sequences := list(connection.scalars(live)))
            if not sequences:
                break
            database.let_others_write()
    with database.write() as connection:
        # An import keeps the rows that it has replaced, for its undo.
        kept = sa.select(*schema.journal.c["kind", "previous"]).filter_by(workspace=workspace)
        replaced = connection.execute(kept.where(schema.journal.c.previous.is_not(None))).all()
        for kind, table in TABLES.items():
            late = connection.scalars(sa.select(table.c.sequence).filter_by(workspace=workspace))
            log.blank(
                connection, kind, [*late, *(it.previous for it in replaced if it.kind == kind)]
            )
        for table in reversed(_PLAIN):
            connection.execute(table.delete().filter_by(workspace=workspace))
        # A download belongs to no workspace, so any may be this one's. Each can be asked for again.
        connection.execute(schema.downloads.delete())
    staging.sweep(database)
    database.erase()


def _counting(table: sa.Table) -> sa.Select[str, int]:
    return sa.select(table.c.workspace, sa.func.count()).group_by(table.c.workspace)


def _delete_keys(connection: sa.Connection, workspace: str) -> None:
    """A store that has had a key must go on asking for one, so a nameless revoked key stays."""
    keys = schema.keys
    had_keys = connection.execute(keys.delete().filter_by(workspace=workspace)).rowcount
    if had_keys and not connection.scalar(sa.select(keys.c.id).filter_by(id="")):
        now, blanks = datetime.now(UTC), dict.fromkeys(("id", "digest", "workspace", "name"), "")
        connection.execute(
            keys.insert(), blanks | {"rights": "translate", "created": now, "revoked": now}
        )
