"""A workspace's imports: how far each has come, and taking one back.

All of it is in the store, so any replica can show, cancel or undo an import that another runs.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any, Literal

import sqlalchemy as sa

from redraft.store import log
from redraft.store.database import Database
from redraft.store.records import ImportCancelledError, Kind, check_name
from redraft.store.rows import TABLES
from redraft.store.schema import derived, imports, journal
from redraft.text.errors import InputError
from redraft.text.pacing import checkpoint

_BATCH = 500  # Changes undone in one transaction, so that other writers get their turn.


@dataclass(frozen=True, slots=True)
class Import:
    id: str
    name: str  # Of its files.
    state: Literal["running", "done", "stopped", "undoing", "undone"]
    done: int  # Units read so far, and once there is a total, units learned or passed over.
    total: int | None
    changes: int  # Records added, replaced or removed.
    created: datetime  # When it was last sent.
    sender: str  # The name of the key that sent it, if there was one.
    source_lang: str  # Both are empty for an import of release 0.2.
    target_lang: str


@dataclass(frozen=True, slots=True)
class Undone:
    undone: int
    kept: int  # Records that someone has corrected, replaced or forgotten since.


class Imports:
    """The imports of one workspace."""

    def __init__(self, database: Database, workspace: str) -> None:
        self._database, self._workspace = database, workspace
        columns = (imports.c[field.name] for field in fields(Import))
        self._all = sa.select(*columns).filter_by(workspace=workspace)
        self._begun: dict[str, datetime] = {}  # When this object began each of its imports.

    def all(self) -> list[Import]:
        """Those that can be undone, newest first."""
        query = self._all.where(imports.c.state != "undone").order_by(imports.c.created.desc())
        with self._database.read() as connection:
            return [Import(*row) for row in connection.execute(query)]

    def get(self, id: str) -> Import | None:
        with self._database.read() as connection:
            row = connection.execute(self._all.filter_by(id=id)).first()
        return Import(*row) if row else None

    def begin(self, id: str, name: str, sender: str = "", pair: tuple[str, str] = ("", "")) -> None:
        """An unfinished import of the same files is taken over, and its earlier run stops."""
        now = self._begun[id] = datetime.now(UTC)
        run = {"created": now, "sender": sender, "source_lang": pair[0], "target_lang": pair[1]}
        with self._database.write() as connection:
            if not (row := connection.execute(self._all.filter_by(id=id)).first()):
                self._insert(connection, id, name, "running")
            elif row.state in ("undoing", "undone"):
                raise ImportCancelledError
            elif row.state == "done" or row.name != name:
                raise InputError(f"there is an import with the id {id} already: choose another")
            connection.execute(self._update(id).values(state="running", **run))

    def advance(self, id: str, done: int, total: int | None) -> None:
        update = imports.update().filter_by(**self._own_run(id)).values(done=done, total=total)
        with self._database.write() as connection:
            if not connection.execute(update).rowcount:
                raise ImportCancelledError

    def end(self, id: str, state: Literal["done", "stopped"]) -> None:
        """One that has changed nothing leaves no trace."""
        running = self._own_run(id)
        with self._database.write() as connection:
            connection.execute(imports.delete().filter_by(**running, changes=0))
            connection.execute(imports.update().filter_by(**running).values(state=state))

    def undo(self, id: str) -> Undone:
        """Stop an import, even one that has yet to begin, and put back what was there before."""
        with self._database.write() as connection:
            row = connection.execute(self._all.filter_by(id=id)).first()
            if row is None:
                self._insert(connection, id, "", "undone")
            if row is None or row.state == "undone":
                return Undone(0, 0)
            connection.execute(self._update(id).values(state="undoing"))
        entries = journal.select().filter_by(workspace=self._workspace, import_id=id)
        undone = 0
        while True:
            checkpoint()
            with self._database.write() as connection:
                batch = connection.execute(entries.order_by("sequence").limit(_BATCH)).all()
                if not batch:
                    connection.execute(self._update(id).values(state="undone", name="", sender=""))
                    break
                for kind in TABLES:
                    undone += _take_back(connection, kind, [e for e in batch if e.kind == kind])
        self._database.erase()
        return Undone(undone, row.changes - undone)

    def _own_run(self, id: str) -> dict[str, object]:
        """Selects the import, unless it has been stopped or taken over since it began here."""
        begun = self._begun[id]
        return {"workspace": self._workspace, "id": id, "state": "running", "created": begun}

    def _update(self, id: str) -> sa.Update:
        return imports.update().filter_by(workspace=self._workspace, id=id)

    def _insert(self, connection: sa.Connection, id: str, name: str, state: str) -> None:
        row = {"workspace": self._workspace, "id": check_name(id, "id"), "name": name}
        values = {"state": state, "done": 0, "changes": 0, "created": datetime.now(UTC)}
        connection.execute(imports.insert(), row | values)


def by_workspace(database: Database) -> dict[str, Imports]:
    query = sa.select(imports.c.workspace).distinct().order_by(imports.c.workspace)
    with database.read() as connection:
        return {name: Imports(database, name) for name in connection.scalars(query)}


def _take_back(connection: sa.Connection, kind: Kind, entries: Sequence[sa.Row[Any]]) -> int:
    """Undo the oldest of these entries for each record. Counts the records that it changed."""
    oldest = {(entry.workspace, entry.id): entry for entry in reversed(entries)}
    later: dict[log.Address, sa.Row[Any]] = {}
    for row in sorted(log.rows_at(connection, journal, oldest), reverse=True):
        if row.kind == kind and row.sequence > oldest[row.workspace, row.id].sequence:
            later[row.workspace, row.id] = row
    for address, successor in later.items():
        # A later import has replaced the record. Undoing that must not bring ours back.
        log.blank(connection, kind, filter(None, [successor.previous]))
        update = journal.update().filter_by(sequence=successor.sequence)
        connection.execute(update.values(previous=oldest[address].previous))

    current = [address for address in reversed(oldest) if address not in later]
    if current:
        log.blank(connection, kind, (n for n, _ in log.find(connection, kind, current).values()))
        for address, sequence in log.append(connection, kind, dict.fromkeys(current)).items():
            if previous := oldest[address].previous:
                _reinstate(connection, kind, previous, sequence, address[0])
    done = [entry.sequence for entry in oldest.values()]
    connection.execute(journal.delete().where(journal.c.sequence.in_(done)))
    return len(current)


def _reinstate(connection: sa.Connection, kind: Kind, old: int, new: int, workspace: str) -> None:
    """Move a replaced row, and what was derived from it, to a new event."""
    for table, values in ((TABLES[kind], {"workspace": workspace}), (derived, {})):
        for row in connection.execute(table.select().filter_by(sequence=old)).mappings().all():
            connection.execute(table.insert(), {**row, **values, "sequence": new})
    log.blank(connection, kind, [old])
