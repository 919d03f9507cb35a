"""Putting a new version of a file in the place of the old one, with the work that still holds."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from redraft.formats.documents.segment import Segment
from redraft.store.database import Database
from redraft.store.documents import Document, revise
from redraft.store.history import Entry, move_history, record
from redraft.store.recutting import take_positions
from redraft.store.schema import documents, history, segments
from redraft.store.segments import in_batches, link, to_row
from redraft.text.errors import InputError

_FROM_THE_FILE = "rank", "note", "place", "msgctxt", "looks", "neighbours"
_TRANSLATION = "target", "mt", "imported"


class Version(NamedTuple):
    document: Document  # With its new name, format and version.
    original: bytes
    segments: Sequence[Segment]
    forerunners: Mapping[int, int]  # From an index of `segments` to a position of the old version.


def replace_files(database: Database, versions: Sequence[Version], person: str) -> None:
    """All or none of them, so that a file's languages stay at one version."""
    with database.write() as connection:
        for version in versions:
            _replace(connection, version, person)
    database.erase()


def _replace(connection: sa.Connection, version: Version, person: str) -> None:
    document, ours = version.document, segments.c.document == version.document.id
    old = {row.position: row for row in connection.execute(segments.select().where(ours))}
    header = {"name": document.name, "format": document.format, "version": document.version}
    update = documents.update().filter_by(id=document.id, version=document.version - 1)
    is_current = connection.execute(update, header | {"original": version.original}).rowcount
    if not (is_current and old.keys() >= set(version.forerunners.values())):
        raise InputError(f"{document.name} has changed meanwhile: send the new version again")

    positions = take_positions(connection, document, len(version.segments))
    rows = link([to_row(document.id, positions[n], n, it) for n, it in enumerate(version.segments)])
    query = sa.select(history.c.position).filter_by(document=document.id).distinct()
    worked_on = set(connection.scalars(query))
    kept, new, heirs = [], [], {}
    for index, row in enumerate(rows):
        before = old.get(version.forerunners.get(index, -1))
        if before and before.source == row["source"]:
            kept.append(_kept(before, row, before.position in worked_on))
        else:
            new.append(row | _inherited(before, row))
            if before:
                heirs[before.position] = new[-1]
    if kept:
        at = segments.c.position == sa.bindparam("at")
        connection.execute(segments.update().where(ours, at), kept)
    if new:
        connection.execute(segments.insert(), new)

    for position in worked_on & heirs.keys():
        move_history(connection, document.id, [position], heirs[position]["position"])
    entries = {
        row["position"]: Entry(person, "version", "version", old[position].source, row["source"])
        for position, row in heirs.items()
    }
    record(connection, document.id, entries)
    for gone in in_batches(sorted(old.keys() - {row["at"] for row in kept})):
        connection.execute(segments.delete().where(ours, segments.c.position.in_(gone)))
    revise(connection, document.id, recut=True)


def _kept(before: Any, row: dict[str, Any], is_worked_on: bool) -> dict[str, Any]:
    """A bilingual file's own translation takes the place only of that of its old version."""
    is_ours = is_worked_on or before.target != before.mt or before.seconds or not row["target"]
    translation = before._mapping if is_ours else row
    # What has changed stays marked for as long as no one has dealt with it.
    is_unheeded = before.target is None or before.cause == "version"
    return (
        {name: row[name] for name in _FROM_THE_FILE}
        | {name: translation[name] for name in _TRANSLATION}
        | {"at": before.position, "former_source": before.former_source if is_unheeded else None}
    )


def _inherited(before: Any, row: dict[str, Any]) -> dict[str, Any]:
    """A changed segment starts from its old translation, unless the file has a final one."""
    values = {"former_source": before.source if before else "", "cause": "", "exception": False}
    if before and before.target and not row["imported"]:
        values |= {"target": before.target, "mt": before.target, "cause": "version"}
    return values
