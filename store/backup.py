"""A backup of a whole store: a SQLite database with all of its tables, packed with gzip.

It names its schema as a store does, so a later release migrates it like one. gzip adds a checksum,
and keeps anyone from copying the file over a store, whose old write-ahead log would spoil it.
"""

import gzip
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from redraft.store import migrations
from redraft.store.backends import SQLite, open_backend
from redraft.store.database import connect, read_revision
from redraft.store.scratch import scratch_folder
from redraft.text.errors import InputError

_ROWS, _FILES = 2000, 8  # Rows copied at once, and rows that may each hold a whole file.


def back_up(location: str | Path, out: Path) -> None:
    """Writes the store as it is at one moment. Servers may go on using it; it is not migrated."""
    backend = open_backend(location, create=False)
    try:
        with connect(backend) as connection:
            if out.exists() and isinstance(backend, SQLite) and out.samefile(backend.name):
                raise InputError(f"{out} is the store itself: name another file")
            if not read_revision(backend, connection):
                raise InputError(f"{backend.name} is empty: there is nothing to back up")
            if not isinstance(backend, SQLite):
                connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            write_backup(connection, out)
    finally:
        backend.engine.dispose()


def write_backup(connection: sa.Connection, out: Path) -> None:
    """The file takes its name only once it is whole and on the disk."""
    if not (out := out.resolve()).parent.is_dir():
        raise InputError(f"{out}: its folder does not exist")
    if out.exists() and not out.is_file():
        raise InputError(f"{out} is no plain file: name one, as in redraft.backup")
    with scratch_folder(out.parent) as folder:
        plain, packed = Path(folder, "store.db"), Path(folder, "packed")
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("VACUUM INTO ?", (str(plain),))
        else:
            with scratch_database(plain) as copy:
                migrations.upgrade(copy, migrations.revision_of(connection))
                copy_tables(tables_of(copy), connection, copy)
        packed.touch(0o600)  # It holds every workspace's text.
        with plain.open("rb") as reading, packed.open("wb") as file:
            with gzip.GzipFile(plain.name, "wb", 3, file) as writing:
                shutil.copyfileobj(reading, writing, 1 << 20)
            file.flush()
            os.fsync(file.fileno())
        packed.replace(out)


@contextmanager
def scratch_database(path: Path) -> Iterator[sa.Connection]:
    """One transaction on a SQLite file that no one else knows of."""
    backend = SQLite(path)
    try:
        with connect(backend) as connection, connection.begin():
            backend.begin(connection)
            yield connection
    finally:
        backend.engine.dispose()


def tables_of(database: sa.Connection) -> list[sa.Table]:
    """As that SQLite database has them, whatever its release. Each follows those it refers to."""
    found = sa.MetaData()
    found.reflect(database)
    tables = [table for table in found.sorted_tables if table.name != migrations.VERSION_TABLE]
    for column in (column for table in tables for column in table.c):
        if isinstance(column.type, sa.JSON):
            column.type = sa.JSON(none_as_null=bool(column.nullable))
        elif isinstance(column.type, sa.Integer):
            column.type = sa.BigInteger()  # SQLite's integers all have 64 bits.
        else:
            column.type = column.type.as_generic()
    return tables


def copy_tables(tables: list[sa.Table], source: sa.Connection, target: sa.Connection) -> None:
    """Replaces the target's rows with the source's."""
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        has_files = any(isinstance(column.type, sa.LargeBinary) for column in table.c)
        options = {"yield_per": _FILES if has_files else _ROWS}
        rows = source.execute(table.select(), execution_options=options)
        for batch in rows.mappings().partitions():
            target.execute(table.insert(), list(map(dict, batch)))
