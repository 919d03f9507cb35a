"""The post-edits, terms and preferences of every workspace, and the log of their changes.

The log is the truth. An engine reads its `Feed` before every answer, so what one process has
acknowledged, every other process on the same store knows.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

import sqlalchemy as sa

from redraft.language.tags import primary
from redraft.store import log, schema
from redraft.store.database import Database, StoreUnavailableError
from redraft.store.leftovers import drop_leftovers
from redraft.store.records import Kind, PostEdit, Preference, Record, Term
from redraft.store.rows import to_postedit, to_preference, to_term
from redraft.store.schema import events, postedits, preferences, terms
from redraft.store.senses import find_siblings
from redraft.store.terms import contradicts

__all__ = ["Store", "StoreUnavailableError"]

_PAGE = 1000  # Rows per read when streaming, so that no reader holds up a checkpoint.


class Store:
    """Thread-safe. Ids are unique within a workspace and a kind of record.

    A write may name the import that it is made `by`, which `store.imports` can then undo.
    """

    def __init__(self, location: str | Path | None = None, *, create: bool = True) -> None:
        """Open a SQLite file or a postgresql:// URL; with None, a private store in memory."""
        self.database = Database(location, create=create)

    def close(self) -> None:
        self.database.close()

    def latest(self) -> int:
        """The sequence of the last event."""
        with self.database.read() as connection:
            return int(connection.execute(log.LATEST).scalar_one())

    def put_postedits(
        self, entries: Sequence[tuple[PostEdit, Mapping[str, str]]], by: str | None = None
    ) -> int:
        """Store post-edits, with their derived data by model. Counts the new and the changed."""
        derived = {(postedit.workspace, postedit.id): data for postedit, data in entries}
        with self.database.write() as connection:
            sequences, replaced = log.put(connection, "postedit", (e[0] for e in entries), by)
            rows = [
                {"sequence": sequence, "model": model, "data": data}
                for address, sequence in sequences.items()
                for model, data in derived[address].items()
            ]
            if rows:
                connection.execute(schema.derived.insert(), rows)
        if replaced:
            self.database.erase()
        return len(sequences)

    def put_derived(
        self,
        model: str,
        derived: Mapping[int, str],
        stale: Mapping[int, str | None] = MappingProxyType({}),
    ) -> dict[int, str]:
        """Keep derived data by sequence. The first writer wins, so that replicas agree.

        Data that is stored already is replaced only if it is still the `stale` data that was read.
        Returns what is stored. For a post-edit that is gone meanwhile, it returns what was given.
        """
        if not derived:
            return {}
        table = schema.derived
        query = (
            sa.select(postedits.c.sequence, table.c.data)
            .outerjoin(table, (table.c.sequence == postedits.c.sequence) & (table.c.model == model))
            .where(postedits.c.workspace.is_not(None))
            .where(postedits.c.sequence.between(min(derived), max(derived)))
        )
        with self.database.write() as connection:
            stored = {n: data for n, data in connection.execute(query) if n in derived}
            missing = [n for n, data in stored.items() if data is None]
            if missing:
                rows = [{"sequence": n, "model": model, "data": derived[n]} for n in missing]
                connection.execute(table.insert(), rows)
            for n in [n for n, data in stored.items() if data and data == stale.get(n)]:
                row = (table.c.sequence == n) & (table.c.model == model)
                connection.execute(table.update().where(row).values(data=derived[n]))
                stored[n] = derived[n]
        return {n: stored.get(n) or data for n, data in derived.items()}

    def find(self, kind: Kind, addresses: Iterable[log.Address]) -> dict[log.Address, Record]:
        """The records that are stored under these workspaces and ids."""
        with self.database.read() as connection:
            return {at: record for at, (_, record) in log.find(connection, kind, addresses).items()}

    def get_postedit(self, workspace: str, id: str) -> PostEdit | None:
        record = self.find("postedit", [(workspace, id)]).get((workspace, id))
        return record if isinstance(record, PostEdit) else None

    def revised(self, kind: Kind, addresses: Iterable[log.Address]) -> set[log.Address]:
        """Those that were written more than once. This reads through their workspaces' events."""
        logged = {(workspace, log.event_id(id)): (workspace, id) for workspace, id in addresses}
        with self.database.read() as connection:
            rows = log.rows_at(connection, events, logged)
            counts = Counter((row.workspace, row.id) for row in rows if row.kind == kind)
        return {logged[address] for address, count in counts.items() if count > 1}

    def delete_postedit(self, workspace: str, id: str) -> bool:
        return self.delete_all("postedit", workspace, [id]) > 0

    def list_postedits(
        self,
        workspace: str,
        *,
        offset: int = 0,
        limit: int = 100,
        query: str = "",
        document: str | None = None,
        translator: str | None = None,
        domain: str | None = None,
        languages: tuple[str, str] | None = None,
    ) -> tuple[list[PostEdit], int]:
        """A page, newest first, and the total. Each word of `query` is sought in both sides."""
        scopes = {"document": document, "translator": translator, "domain": domain}
        selection = _select(postedits, workspace, query, languages).filter_by(
            **{scope: name for scope, name in scopes.items() if name is not None}
        )
        rows, total = self._page(selection, offset, limit)
        return [to_postedit(row) for row in rows], total

    def domains(self, workspace: str) -> list[str]:
        query = sa.select(postedits.c.domain).filter_by(workspace=workspace).distinct()
        with self.database.read() as connection:
            return sorted(filter(None, connection.scalars(query)))

    def iter_postedits(
        self, workspace: str | None = None
    ) -> Iterator[tuple[PostEdit, dict[str, str]]]:
        """Oldest first, with derived data by model. With no workspace, those of all."""
        table = schema.derived
        for rows in self._stream(postedits, workspace):
            derived: dict[int, dict[str, str]] = {row.sequence: {} for row in rows}
            query = table.select().where(table.c.sequence.in_(derived), table.c.data != "")
            with self.database.read() as connection:
                for sequence, model, data in connection.execute(query.order_by("model")):
                    derived[sequence][model] = data
            yield from ((to_postedit(row), derived[row.sequence]) for row in rows)

    def put_terms(self, terms: Iterable[Term], by: str | None = None) -> int:
        """Forbidding a preferred target removes that term, and so does the reverse."""
        new = list(terms)
        with self.database.write() as connection:
            contrary = [
                (old.workspace, old.id)
                for term, siblings in zip(new, find_siblings(connection, new), strict=True)
                for old in siblings
                if contradicts(term, old)
            ]
            log.delete(connection, "term", contrary, by)
            sequences, replaced = log.put(connection, "term", new, by)
        if replaced or contrary:
            self.database.erase()
        return len(sequences)

    def siblings(self, terms: Sequence[Term]) -> list[list[Term]]:
        """For each term, the stored senses of its source, and any that forbid its targets."""
        with self.database.read() as connection:
            return find_siblings(connection, terms)

    def delete_term(self, workspace: str, id: str) -> bool:
        return self.delete_all("term", workspace, [id]) > 0

    def list_terms(
        self,
        workspace: str,
        *,
        offset: int = 0,
        limit: int = 100,
        query: str = "",
        languages: tuple[str, str] | None = None,
    ) -> tuple[list[Term], int]:
        rows, total = self._page(_select(terms, workspace, query, languages), offset, limit)
        return [to_term(row) for row in rows], total

    def iter_terms(self, workspace: str | None = None) -> Iterator[Term]:
        for rows in self._stream(terms, workspace):
            yield from map(to_term, rows)

    def put_preferences(self, records: Iterable[Preference], by: str | None = None) -> int:
        with self.database.write() as connection:
            sequences, replaced = log.put(connection, "preference", records, by)
        if replaced:
            self.database.erase()
        return len(sequences)

    def iter_preferences(self, workspace: str | None = None) -> Iterator[Preference]:
        for rows in self._stream(preferences, workspace):
            yield from map(to_preference, rows)

    def delete_all(self, kind: Kind, workspace: str, ids: Iterable[str]) -> int:
        """Forget records in one transaction. Counts those that were there."""
        ids = list(ids)
        with self.database.write() as connection:
            count = log.delete(connection, kind, ((workspace, id) for id in ids))
            drop_leftovers(connection, workspace, ids)
        if count:
            self.database.erase()
        return count

    def _page(
        self, selection: sa.Select[Any], offset: int, limit: int
    ) -> tuple[Sequence[Any], int]:
        page = selection.order_by(sa.desc("sequence")).offset(offset).limit(limit)
        count = selection.with_only_columns(sa.func.count(), maintain_column_froms=True)
        with self.database.read() as connection:
            return connection.execute(page).all(), connection.execute(count).scalar_one()

    def _stream(self, table: sa.Table, workspace: str | None) -> Iterator[Sequence[Any]]:
        owner = table.c.workspace
        wanted = owner.is_not(None) if workspace is None else owner == workspace
        query = table.select().where(wanted).order_by(table.c.sequence).limit(_PAGE)
        after = 0
        while True:
            with self.database.read() as connection:
                rows = connection.execute(query.where(table.c.sequence > after)).all()
            if not rows:
                return
            yield rows
            after = rows[-1].sequence


def _select(
    table: sa.Table, workspace: str, query: str, languages: tuple[str, str] | None
) -> sa.Select[Any]:
    selection = table.select().filter_by(workspace=workspace)
    for word in query.split():
        found = [text.icontains(word, autoescape=True) for text in table.c["source", "target"]]
        if table is terms:
            # JSON is stored with escapes for all but ASCII, which know nothing of case.
            spellings = {json.dumps(it)[1:-1] for it in (word, word.lower(), word.title())}
            for listed in terms.c["variants", "synonyms"]:
                items = sa.cast(listed, sa.Text)
                found += [items.icontains(it, autoescape=True) for it in sorted(spellings)]
            found += [text.icontains(word, autoescape=True) for text in terms.c["note", "domain"]]
        selection = selection.where(sa.or_(*found))
    for column, code in zip(
        (table.c.source_lang, table.c.target_lang), languages or (), strict=False
    ):
        # `en` selects `en-US`, and `en-US` selects `en` but not `en-GB`.
        selection = selection.where(
            sa.func.lower(column).in_([code.lower(), primary(code)])
            | column.istartswith(f"{code}-", autoescape=True)
        )
    return selection
