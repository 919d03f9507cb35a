"""Writing the log: every change to a record is an event, numbered in commit order.

A change made `by` an import is also noted in the journal, and the row that it replaces keeps its
text, so that the import can be undone. Any other change to that record erases both.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from redraft.store import schema
from redraft.store.records import ImportCancelledError, Kind, PostEdit, Record
from redraft.store.rows import TABLES, TO_RECORD, to_row
from redraft.store.schema import counter, imports, journal

Address = tuple[str, str]  # Workspace and id.

LATEST = sa.select(counter.c.sequence)

_BATCH = 500  # Values in one IN (...), far below either database's limit.
_ADVANCE = counter.update().values(sequence=counter.c.sequence + sa.bindparam("count"))
_FIND = {
    table: table.select().where(
        table.c.workspace == sa.bindparam("workspace"),
        table.c.id.in_(sa.bindparam("ids", expanding=True)),
    )
    for table in (*TABLES.values(), journal, schema.events)
}

_SEGMENT_ID = re.compile(r"(.+-[0-9a-f]{12})\.(\d+)", re.DOTALL)


def event_id(id: str) -> str:
    """What the events call a record.

    A segment's post-edit is named for its file, and an event outlives both. So it has a digest in
    the place of that name. Stores hold it, so it must not change.
    """
    parts = _SEGMENT_ID.fullmatch(id)
    return f"{document_digest(parts[1])}.{parts[2]}" if parts else id


def document_digest(document: str) -> str:
    return "~" + hashlib.blake2s(document.encode(), digest_size=8).hexdigest()


class Stored(NamedTuple):
    sequence: int
    record: Record


def rows_at(
    connection: sa.Connection, table: sa.Table, addresses: Iterable[Address]
) -> Iterator[sa.Row[Any]]:
    by_workspace: dict[str, list[str]] = {}
    for workspace, id in addresses:
        by_workspace.setdefault(workspace, []).append(id)
    for workspace, ids in by_workspace.items():
        for start in range(0, len(ids), _BATCH):
            values = {"workspace": workspace, "ids": ids[start : start + _BATCH]}
            yield from connection.execute(_FIND[table], values).all()


def find(
    connection: sa.Connection, kind: Kind, addresses: Iterable[Address]
) -> dict[Address, Stored]:
    return {
        (row.workspace, row.id): Stored(row.sequence, TO_RECORD[kind](row))
        for row in rows_at(connection, TABLES[kind], addresses)
    }


def put(
    connection: sa.Connection, kind: Kind, records: Iterable[Record], by: str | None = None
) -> tuple[dict[Address, int], bool]:
    """Returns the sequence of each record that is new or changed, and whether any replaced one."""
    latest: dict[Address, Record] = {}
    for record in records:
        latest.pop((record.workspace, record.id), None)
        latest[record.workspace, record.id] = record
    stored = find(connection, kind, latest)
    for address, (_, old) in list(stored.items()):
        if (new := _revision(old, latest[address])) is None:
            del latest[address], stored[address]
        else:
            latest[address] = new
    if not latest:
        return {}, False
    sequences = _supersede(connection, kind, latest, stored, by)
    rows = [to_row(latest[address], sequence) for address, sequence in sequences.items()]
    connection.execute(TABLES[kind].insert(), rows)
    return sequences, bool(stored)


def delete(
    connection: sa.Connection, kind: Kind, addresses: Iterable[Address], by: str | None = None
) -> int:
    if stored := find(connection, kind, addresses):
        _supersede(connection, kind, {at: old for at, (_, old) in stored.items()}, stored, by)
    return len(stored)


def append(
    connection: sa.Connection, kind: Kind, addresses: Mapping[Address, str | None]
) -> dict[Address, int]:
    """Add an event for each address, with the one language pair that it concerns, or None."""
    # Two statements, since UPDATE ... RETURNING needs SQLite 3.35. No other writer comes between.
    connection.execute(_ADVANCE, {"count": len(addresses)})
    last = connection.execute(LATEST).scalar_one()
    sequences = {address: n for n, address in enumerate(addresses, last - len(addresses) + 1)}
    connection.execute(
        schema.events.insert(),
        [
            {"sequence": sequence, "workspace": workspace, "kind": kind}
            | {"id": event_id(id), "pair": pair}
            for ((workspace, id), sequence), pair in zip(
                sequences.items(), addresses.values(), strict=True
            )
        ],
    )
    return sequences


def blank(connection: sa.Connection, kind: Kind, sequences: Iterable[int]) -> None:
    """Empty the rows where they lie. An emptied row is in no workspace, so no query finds it.

    DELETE would make SQLite rebalance its pages, which leaves copies of the neighbouring rows in
    unused space. `secure_delete` misses those, so they would outlive their own forgetting.
    """
    table, sequences = TABLES[kind], list(sequences)
    if kind == "postedit":
        _update(connection, schema.derived, sequences, {"data": ""})
    blanks = {
        column.name: None if column.nullable else ""
        for column in table.columns
        if column.name not in ("sequence", "created")
    }
    _update(connection, table, sequences, blanks)


def _revision(old: Record, new: Record) -> Record | None:
    """What to store in place of `old`, or None if nothing has changed."""
    if not (isinstance(old, PostEdit) and isinstance(new, PostEdit)):
        return None if new == old else new
    if new == old and not (new.created and old.created and new.created > old.created):
        return None
    # A pair that is corrected here keeps what its file said of it.
    return replace(new, origin=new.origin or old.origin) if old.origin else new


def _supersede(
    connection: sa.Connection,
    kind: Kind,
    addresses: Mapping[Address, Record],
    stored: Mapping[Address, Stored],
    by: str | None,
) -> dict[Address, int]:
    """End what is stored at these addresses, and return the sequence of each new event."""
    pairs: dict[Address, str | None] = {at: _pair(record) for at, record in addresses.items()}
    # An id may pass from one language pair to another, and the engines of both must hear of it.
    pairs |= {at: None for at, (_, old) in stored.items() if _pair(old) != pairs[at]}
    sequences = append(connection, kind, pairs)
    ended = [sequence for sequence, _ in stored.values()]
    if by is None:
        # An import deletes no post-edit, so one that is new has nothing in the journal.
        touched = stored if kind == "postedit" else addresses
        entries = [row for row in rows_at(connection, journal, touched) if row.kind == kind]
        blank(connection, kind, ended + [entry.previous for entry in entries if entry.previous])
        for entry in entries:
            connection.execute(journal.delete().filter_by(sequence=entry.sequence))
        return sequences

    for workspace, count in Counter(workspace for workspace, _ in addresses).items():
        running = imports.update().filter_by(workspace=workspace, id=by, state="running")
        if not connection.execute(running.values(changes=imports.c.changes + count)).rowcount:
            raise ImportCancelledError
    _update(connection, TABLES[kind], ended, {"workspace": None})
    previous = {address: sequence for address, (sequence, _) in stored.items()}
    rows = [
        {"sequence": sequence, "workspace": workspace, "import_id": by, "kind": kind, "id": id}
        | {"previous": previous.get((workspace, id))}
        for (workspace, id), sequence in sequences.items()
    ]
    connection.execute(journal.insert(), rows)
    return sequences


def _pair(record: Record) -> str:
    return f"{record.source_lang}:{record.target_lang}"


def _update(
    connection: sa.Connection, table: sa.Table, sequences: list[int], values: dict[str, Any]
) -> None:
    if sequences:
        update = table.update().where(table.c.sequence == sa.bindparam("at")).values(values)
        connection.execute(update, [{"at": sequence} for sequence in sequences])
