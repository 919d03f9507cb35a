"""Writing the log: every change to a record is an event, numbered in commit order."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from redraft.store import schema
from redraft.store.records import Context, Kind, PostEdit, Term

TABLES = {"postedit": schema.postedits, "term": schema.terms}

Address = tuple[str, str]  # Workspace and id.

_BATCH = 500  # Values in one IN (...), far below either database's limit.
_ADVANCE = (
    schema.counter.update()
    .values(sequence=schema.counter.c.sequence + sa.bindparam("count"))
    .returning(schema.counter.c.sequence)
)
_FIND = {
    kind: table.select().where(
        table.c.workspace == sa.bindparam("workspace"),
        table.c.id.in_(sa.bindparam("ids", expanding=True)),
    )
    for kind, table in TABLES.items()
}

_context = lru_cache(Context)  # Rows come in runs of one document, and can share theirs.


def to_term(row: Sequence[Any]) -> Term:
    _, workspace, id, source_lang, target_lang, source, target = row
    return Term(id, source_lang, target_lang, source, target, workspace)


def to_postedit(row: Sequence[Any]) -> PostEdit:
    _, workspace, id, source_lang, target_lang, source, target = row[:7]
    context = _context(workspace, *row[7:10])
    return PostEdit(id, source_lang, target_lang, source, target, context, *row[10:])


def _to_row(record: PostEdit | Term, sequence: int) -> dict[str, Any]:
    row = {"sequence": sequence, **_fields(record)}
    if isinstance(record, PostEdit):
        row.update(_fields(row.pop("context")), created=record.created or datetime.now(UTC))
    return row


def _fields(record: PostEdit | Term | Context) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def find(
    connection: sa.Connection, kind: Kind, addresses: Iterable[Address]
) -> dict[Address, PostEdit | Term]:
    by_workspace: dict[str, list[str]] = {}
    for workspace, id in addresses:
        by_workspace.setdefault(workspace, []).append(id)
    to_record = to_postedit if kind == "postedit" else to_term
    return {
        (workspace, row.id): to_record(row)
        for workspace, ids in by_workspace.items()
        for start in range(0, len(ids), _BATCH)
        for row in connection.execute(
            _FIND[kind], {"workspace": workspace, "ids": ids[start : start + _BATCH]}
        )
    }


def put(
    connection: sa.Connection, kind: Kind, records: Iterable[PostEdit | Term]
) -> tuple[dict[Address, int], bool]:
    """Returns the sequence of each record that is new or changed, and whether any replaced one."""
    latest: dict[Address, PostEdit | Term] = {}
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
    rows = [_to_row(latest[address], sequence) for address, sequence in sequences.items()]
    connection.execute(TABLES[kind].insert(), rows)
    return sequences, bool(replaced)


def delete(connection: sa.Connection, kind: Kind, addresses: Iterable[Address]) -> int:
    stored = list(find(connection, kind, addresses))
    if stored:
        _blank(connection, kind, stored)
        _append(connection, kind, stored)
    return len(stored)


def _append(connection: sa.Connection, kind: Kind, addresses: list[Address]) -> dict[Address, int]:
    last = connection.execute(_ADVANCE, {"count": len(addresses)}).scalar_one()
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
    match = (table.c.workspace == sa.bindparam("space")) & (table.c.id == sa.bindparam("name"))
    parameters = [{"space": workspace, "name": id} for workspace, id in addresses]
    if kind == "postedit":
        of_match = schema.derived.c.sequence.in_(sa.select(table.c.sequence).where(match))
        connection.execute(schema.derived.update().where(of_match).values(data=""), parameters)
    blanks = {
        column: None if column.nullable else ""
        for column in table.columns
        if column.name not in ("sequence", "created")
    }
    connection.execute(table.update().where(match).values(blanks), parameters)
