"""Putting a backup in place of a store: all of it or nothing, and never under a running server."""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from redraft.store import migrations
from redraft.store.backends import PostgreSQL, SQLite, open_backend
from redraft.store.backup import (
    copy_tables,
    scratch_database,
    tables_of,
    write_backup,
)
from redraft.store.database import StoreUnavailableError, connect, read_revision
from redraft.store.scratch import scratch_folder
from redraft.text.errors import InputError

_SQLITE, _GZIP = b"SQLite format 3\0", b"\x1f\x8b"
_COUNTED = "postedits", "terms", "documents", "keys"


@dataclass(frozen=True, slots=True)
class Restored:
    store: str  # Fit to print.
    counts: dict[str, int]  # By table.
    kept: Path | None  # Where what the store held before has been put.


def unpack(backup: Path, plain: Path) -> None:
    """Makes a SQLite file of what `back_up` wrote, or of a copy of a SQLite store."""
    with backup.open("rb") as file:
        is_packed = file.peek().startswith(_GZIP)
    with (
        gzip.open(backup) if is_packed else backup.open("rb") as reading,
        plain.open("wb") as writing,
    ):
        try:
            if reading.read(len(_SQLITE)) != _SQLITE:
                raise InputError(f"{backup} is not a backup: make one with `redraft backup`")
            writing.write(_SQLITE)
            shutil.copyfileobj(reading, writing, 1 << 20)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError(f"{backup} is damaged or cut short: use another copy") from None
    if not is_packed and (log := Path(f"{backup}-wal")).exists():
        shutil.copyfile(log, f"{plain}-wal")


def restore(
    backup: Path, location: str | Path, read: Callable[[Path, Path], None] = unpack
) -> Restored:
    """`read` makes a SQLite file of the backup. The store is touched only once that is sound."""
    backend = open_backend(location, create=True)
    beside = Path(backend.name) if isinstance(backend, SQLite) else backup
    scratch = beside.parent if isinstance(backend, SQLite) else None  # That disk has the room.
    kept = Path(f"{beside}.replaced-{datetime.now():%Y%m%d-%H%M%S.%f}"[:-3])
    try:
        with scratch_folder(scratch) as folder:
            read(backup, plain := Path(folder, "store.db"))
            counts = _check_and_migrate(backup, plain)
            if isinstance(backend, SQLite):
                _replace_file(backend, plain, kept)
            else:
                _replace_tables(backend, plain, kept)
    finally:
        backend.engine.dispose()
    return Restored(backend.name, counts, kept if kept.exists() else None)


def _check_and_migrate(backup: Path, plain: Path) -> dict[str, int]:
    try:
        with scratch_database(plain) as connection:
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise InputError(f"{backup} is damaged: use another copy")
            if not sa.inspect(connection).has_table(migrations.VERSION_TABLE):
                raise InputError(f"{backup} is another program's database, not a backup")
            if migrations.revision_of(connection) not in migrations.REVISIONS:
                raise InputError(f"{backup} is from a newer release: upgrade Redraft")
            migrations.upgrade(connection)
            count = "SELECT count(workspace) FROM {}"  # An emptied row has none.
            return {t: connection.exec_driver_sql(count.format(t)).scalar_one() for t in _COUNTED}
    except StoreUnavailableError as error:
        raise InputError(f"{backup} cannot be read: {str(error).rpartition(': ')[2]}") from None


def _replace_file(backend: SQLite, plain: Path, kept: Path) -> None:
    """SQLite writes it, so the old log is done away with, and the file keeps its owner."""
    try:
        _overwrite(backend, plain, kept)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise _in_use(backend.name) from None
        if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise StoreUnavailableError(f"cannot write the store {backend.name}: {error}") from None
        # What cannot be read is kept as it is, for someone who can mend it.
        backend.engine.dispose()
        shutil.copy(backend.name, kept)
        for suffix in ("-wal", "-shm", "-journal"):
            if (companion := Path(backend.name + suffix)).exists():
                companion.replace(f"{kept}{suffix}")
        Path(backend.name).write_bytes(b"")
        _overwrite(backend, plain, kept)


def _overwrite(backend: SQLite, plain: Path, kept: Path) -> None:
    try:
        with backend.engine.connect() as connection, closing(sqlite3.connect(plain)) as source:
            # Any process that has the store open holds a lock, which makes these fail.
            for step in ("busy_timeout = 1000", "locking_mode = EXCLUSIVE"):
                connection.exec_driver_sql(f"PRAGMA {step}")
            for step in ("BEGIN EXCLUSIVE", "COMMIT"):
                connection.exec_driver_sql(step)
            if tables := sa.inspect(connection).get_table_names():
                if migrations.VERSION_TABLE not in tables:
                    raise InputError(f"{backend.name} is another program's database")
                write_backup(connection, kept)
            connection.exec_driver_sql("PRAGMA journal_mode = DELETE")  # Any page size fits then.
            source.backup(connection.connection.driver_connection)  # type: ignore[arg-type]
    except sa.exc.DBAPIError as error:
        raise error.orig or error from None


def _replace_tables(backend: PostgreSQL, plain: Path, kept: Path) -> None:
    with connect(backend) as connection, scratch_database(plain) as source:
        backend.prepare(connection)
        if not backend.lock_others_out(connection):
            raise _in_use(backend.name)
        connection.exec_driver_sql("BEGIN")
        if read_revision(backend, connection):
            write_backup(connection, kept)
        migrations.upgrade(connection)
        copy_tables(tables_of(source), source, connection)
        connection.exec_driver_sql("COMMIT")


def _in_use(name: str) -> InputError:
    return InputError(f"{name} is in use: stop every server and command that has it open")
