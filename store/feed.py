"""Reading the log, a workspace at a time and without the language pairs that a reader skips."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.log import document_digest
from redraft.store.records import Change, Kind, Record
from redraft.store.rows import TABLES, TO_RECORD, to_postedits
from redraft.store.schema import derived, events, postedits

_AFTER = events.c.sequence > sa.bindparam("after")
_IN_WORKSPACE = events.c.workspace == sa.bindparam("workspace")
_NOT_SKIPPED = events.c.pair.is_(None) | events.c.pair.not_in(sa.bindparam("skip", expanding=True))
_ITS_DERIVED = (derived.c.sequence == events.c.sequence) & (
    derived.c.model == sa.bindparam("model")
)


def _columns(table: sa.Table) -> list[sa.ColumnElement[Any]]:
    # An engine needs to know whether a post-edit has an origin, but need not hold it in memory.
    return [sa.func.substr(c, 1, 0) if c is postedits.c.origin else c for c in table.c]


def _events_with(*columns: sa.ColumnElement[Any]) -> sa.Select[Any]:
    selection = sa.select(*columns).select_from(events).outerjoin(derived, _ITS_DERIVED)
    return selection.where(_AFTER).order_by(events.c.sequence).limit(sa.bindparam("limit"))


_HEAD = *events.c["sequence", "workspace", "kind", "id"], derived.c.data
_ALL_CHANGES = _events_with(*_HEAD, *(c for table in TABLES.values() for c in _columns(table)))
for _table in TABLES.values():
    _ALL_CHANGES = _ALL_CHANGES.outerjoin(_table, _table.c.sequence == events.c.sequence)
# Where each kind's columns start in a row of changes.
_STARTS = {
    kind: list(_ALL_CHANGES.selected_columns).index(table.c.sequence)
    for kind, table in TABLES.items()
}
_CHANGES = _ALL_CHANGES.where(_IN_WORKSPACE, _NOT_SKIPPED)
_STANDING = {
    kind: _events_with(*_columns(table), derived.c.data)
    .join(table, table.c.sequence == events.c.sequence)
    .where(_IN_WORKSPACE, _NOT_SKIPPED, events.c.sequence <= sa.bindparam("until"))
    .where(table.c.workspace.is_not(None))
    for kind, table in TABLES.items()
}
_NEWS = (
    sa.select(events.c.pair, sa.func.min(events.c.sequence), sa.func.max(events.c.sequence))
    .where(_IN_WORKSPACE, events.c.sequence >= sa.bindparam("after"))
    .group_by(events.c.pair)
)


class Feed:
    """One workspace's events, each with what one model derived from its record."""

    def __init__(self, database: Database, workspace: str, model: str) -> None:
        self._database, self.workspace = database, workspace
        self._given = {"workspace": workspace, "model": model}
        # An event has only a digest of a document's id. These are the ids of the records given out.
        self._documents: dict[str, str] = {}

    def news(self, after: int) -> dict[str | None, int] | None:
        """The last sequence of each pair that has events after this one. None is for any pair.

        Returns None if that event is gone, which means that the workspace has been deleted.
        """
        rows = self._rows(_NEWS, after=after)
        if after and not any(first == after for _, first, _ in rows):
            return None
        return {pair: last for pair, _, last in rows if last > after}

    def changes(self, after: int, skip: Collection[str], limit: int) -> list[Change]:
        """In order, without those that concern only the pairs in `skip`."""
        rows = self._rows(_CHANGES, after=after, skip=list(skip), limit=limit)
        changes = [_to_change(row) for row in rows]
        self._note(change.record for change in changes if change.record)
        return [it if it.record else it._replace(id=self._record_id(it.id)) for it in changes]

    def standing(
        self, kind: Kind, after: int, until: int, skip: Collection[str], limit: int
    ) -> list[Change]:
        """As `changes`, but only those up to `until` whose records have not ended since."""
        rows = self._rows(_STANDING[kind], after=after, until=until, skip=list(skip), limit=limit)
        records: Sequence[Record]
        if kind == "postedit":
            records = to_postedits(rows)
        else:
            records = [TO_RECORD[kind](row[:-1]) for row in rows]
        self._note(records)
        return [
            Change(row[0], kind, self.workspace, record.id, record, row[-1] or None)
            for row, record in zip(rows, records, strict=True)
        ]

    def _note(self, records: Iterable[Record]) -> None:
        # Only an id that ends in a number can be a segment's.
        parts = (record.id.rpartition(".") for record in records if "." in record.id)
        for document in {head for head, dot, number in parts if dot and number.isdecimal()}:
            self._documents[document_digest(document)] = document

    def _record_id(self, event_id: str) -> str:
        digest, dot, number = event_id.rpartition(".")
        return self._documents.get(digest, digest) + dot + number

    def _rows(self, query: sa.Select[Any], **values: object) -> Sequence[Sequence[Any]]:
        with self._database.read() as connection:
            return connection.execute(query, self._given | values).all()


def changed_workspaces(database: Database, after: int) -> list[str]:
    """Those with events after a sequence, the one with the fewest first."""
    # Grouping by an expression keeps SQLite from walking the whole index of workspaces.
    workspace = events.c.workspace.concat("").label("name")
    query = sa.select(workspace).where(_AFTER).group_by("name").order_by(sa.func.count())
    with database.read() as connection:
        return list(connection.scalars(query, {"after": after}))


def _to_change(row: Sequence[Any]) -> Change:
    sequence, workspace, kind, id, data = row[: len(_HEAD)]
    columns = row[_STARTS[kind] : _STARTS[kind] + len(TABLES[kind].c)]
    record = TO_RECORD[kind](columns) if columns[1] else None  # An emptied row has no workspace.
    return Change(sequence, kind, workspace, record.id if record else id, record, data or None)
