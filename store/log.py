"""Writing the log: every change to a record is an event, numbered in commit order."""

from collections.abc import Iterable

import sqlalchemy as sa

from redraft.store import schema
from redraft.store.records import Kind, Record
from redraft.store.rows import TABLES, TO_RECORD, to_row

Address = tuple[str, str]  # Workspace and id.

_BATCH = 500  # Values in one IN (...), far below either database's limit.
_ADVANCE = schema.counter.update().values(
    sequence=schema.counter.c.sequence + sa.bindparam("count")
)
LATEST = sa.select(schema.counter.c.sequence)
_FIND = {
    kind: table.select().where(
        table.c.workspace == sa.bindparam("workspace"),
        table.c.id.in_(sa.bindparam("ids", expanding=True)),
    )
    for kind, table in TABLES.items()
}


def find(
    connection: sa.Connection, kind: Kind, addresses: Iterable[Address]
) -> dict[Address, Record]:
    by_workspace: dict[str, list[str]] = {}
    for workspace, id in addresses:
        by_workspace.setdefault(workspace, []).append(id)
    return {
        (workspace, row.id): TO_RECORD[kind](row)
        for workspace, ids in by_workspace.items()
        for start in range(0, len(ids), _BATCH)
        for row in connection.execute(
            _FIND[kind], {"workspace": workspace, "ids": ids[start : start + _BATCH]}
        )
    }


def put(
    connection: sa.Connection, kind: Kind, records: Iterable[Record]
) -> tuple[dict[Address, int], bool]:
    """Returns the sequence of each record that is new or changed, and whether any replaced one."""
    latest: dict[Address, Record] = {}
    for record in records:
        latest.pop((record.workspace, record.id), None)
        latest[record.workspace, record.id] = record
    stored = find(connection, kind, latest)
    changed = [address for address, record in latest.items() if stored.get(address) != record]
    if not changed:
        return {}, False
    replaced = [address for address in changed if address in stored]
    if replaced:
        _blank(connection, kind, replaced)
    sequences = _append(connection, kind, changed)
    rows = [to_row(latest[address], sequence) for address, sequence in sequences.items()]
    connection.execute(TABLES[kind].insert(), rows)
    return sequences, bool(replaced)


def delete(connection: sa.Connection, kind: Kind, addresses: Iterable[Address]) -> int:
    stored = list(find(connection, kind, addresses))
    if stored:
        _blank(connection, kind, stored)
        _append(connection, kind, stored)
    return len(stored)


def _append(connection: sa.Connection, kind: Kind, addresses: list[Address]) -> dict[Address, int]:
    # Two statements, since UPDATE ... RETURNING needs SQLite 3.35. No other writer comes between.
    connection.execute(_ADVANCE, {"count": len(addresses)})
    last = connection.execute(LATEST).scalar_one()
    sequences = {address: n for n, address in enumerate(addresses, last - len(addresses) + 1)}
    connection.execute(
        schema.events.insert(),
        [
            {"sequence": sequence, "workspace": workspace, "kind": kind, "id": id}
            for (workspace, id), sequence in sequences.items()
        ],
    )
    return sequences


def _blank(connection: sa.Connection, kind: Kind, addresses: list[Address]) -> None:
    """Empty the rows where they lie. An emptied row is in no workspace, so no query finds it.

    DELETE would make SQLite rebalance its pages, which leaves copies of the neighbouring rows in
    unused space. `secure_delete` misses those, so they would outlive their own forgetting.
    """
    table = TABLES[kind]
    match = (table.c.workspace == sa.bindparam("space")) & (table.c.id == sa.bindparam("key"))
    parameters = [{"space": workspace, "key": id} for workspace, id in addresses]
    if kind == "postedit":
        of_match = schema.derived.c.sequence.in_(sa.select(table.c.sequence).where(match))
        connection.execute(schema.derived.update().where(of_match).values(data=""), parameters)
    blanks = {
        column: None if column.nullable else ""
        for column in table.columns
        if column.name not in ("sequence", "created")
    }
    connection.execute(table.update().where(match).values(blanks), parameters)
