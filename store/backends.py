"""All that differs between SQLite and PostgreSQL.

Connections are in autocommit mode, so that a read is one statement and one round trip.
`begin` opens the transaction of a write.
"""

import logging
import sqlite3
import time
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from redraft.text.errors import InputError

logger = logging.getLogger(__name__)

PATIENCE = 10  # Seconds to wait for a lock or a connection, before the store counts as away.

_OPTIONS: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "hide_parameters": True,  # Keeps segment text out of tracebacks.
    "pool_timeout": PATIENCE,
}
_IN_USE = "hashtext('redraft'), hashtext(concat(current_schema()))"  # Names an advisory lock.


class SQLite:
    """A file, which processes on one machine may share; or with no path, private memory."""

    def __init__(self, path: Path | None) -> None:
        self.name = str(path.absolute()) if path else "in memory"
        self.is_in_memory = not path
        # A database in memory lives in its one connection, so threads take turns with it.
        pool = {"max_overflow": -1} if path else {"pool_size": 1, "max_overflow": 0}
        self.engine = sa.create_engine(
            sa.URL.create("sqlite", database=self.name if path else None),
            connect_args={"timeout": PATIENCE, "check_same_thread": False},
            poolclass=sa.QueuePool,
            **pool,
            **_OPTIONS,
        )
        sa.event.listen(self.engine, "connect", self._configure)

    @staticmethod
    def _configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")
        # SQLite's own `lower` knows ASCII only.
        connection.create_function("lower", 1, lambda text: text and text.lower())

    def prepare(self, connection: sa.Connection) -> None:
        # Of two processes that switch at once, SQLite fails one without waiting.
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except sa.exc.OperationalError as error:
                if "locked" not in str(error.orig) or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def begin(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def erase(self, connection: sa.Connection) -> None:
        """Empty the write-ahead log, which still holds the pages of deleted rows."""
        # A checkpoint blocks writers while it waits for readers, and a backup may read for minutes.
        connection.exec_driver_sql("PRAGMA busy_timeout = 50")
        try:
            for _ in range(20):
                if not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    return
                time.sleep(0.05)
            logger.warning("Deleted text stays in %s-wal, which is being read.", self.name)
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * PATIENCE}")


class PostgreSQL:
    """A server, which any number of replicas may share."""

    is_in_memory = False

    def __init__(self, location: str) -> None:
        try:
            url = sa.make_url(location)
        except (sa.exc.ArgumentError, ValueError):
            raise InputError("write the store's URL as postgresql://USER@HOST:PORT/NAME") from None
        self.name = url.difference_update_query(["password"]).render_as_string(hide_password=True)
        # Without these, a server that drops off the network is waited on for hours.
        timeouts = {"connect_timeout": "3", "tcp_user_timeout": str(1000 * PATIENCE)}
        timeouts |= {"keepalives_idle": "5", "keepalives_interval": "2"}
        try:
            self.engine = sa.create_engine(
                url.set(drivername="postgresql+psycopg", query={**timeouts, **url.query}),
                client_encoding="utf8",
                pool_pre_ping=True,
                **_OPTIONS,
            )
        except ImportError:
            raise InputError('PostgreSQL needs an extra: pip install ".[postgres]"') from None
        # As a SQLite connection does, each holds a lock that shows the store to be in use.
        hold = f"SELECT pg_advisory_lock_shared({_IN_USE})"
        sa.event.listen(self.engine, "connect", lambda connection, _: connection.execute(hold))

    def lock_others_out(self, connection: sa.Connection) -> bool:
        """Whether no one else has the store open. Then no one can, until this connection closes."""
        for _ in range(10):  # The connections of a server that has just stopped take a moment.
            if connection.exec_driver_sql(f"SELECT pg_try_advisory_lock({_IN_USE})").scalar():
                return True
            time.sleep(0.1)
        return False

    def prepare(self, connection: sa.Connection) -> None:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise InputError(f"{self.name} is in {encoding}: create it with ENCODING 'UTF8'")

    def begin(self, connection: sa.Connection) -> None:
        # As on SQLite, writers take turns. One that hangs loses its turn and its transaction.
        connection.exec_driver_sql(
            "BEGIN ISOLATION LEVEL READ COMMITTED;"
            f"SET LOCAL lock_timeout = '{PATIENCE}s';"
            f"SET LOCAL idle_in_transaction_session_timeout = '{3 * PATIENCE}s';"
            "SELECT pg_advisory_xact_lock(hashtext('redraft'))"
        )

    def erase(self, connection: sa.Connection) -> None:
        """Deleted rows are left to autovacuum."""


Backend = SQLite | PostgreSQL


def open_backend(location: str | Path | None, *, create: bool) -> Backend:
    if location is None:
        return SQLite(None)
    scheme, is_url, rest = str(location).partition("://")
    if is_url and scheme.partition("+")[0] in ("postgresql", "postgres"):
        return PostgreSQL(str(location))
    if is_url and scheme != "sqlite":
        raise InputError(f"a store is a file or a postgresql:// URL, not {scheme}://")
    path = Path(rest.removeprefix("/") if is_url else location).expanduser()
    if path.is_dir():
        raise InputError(
            f"{path} is a folder: name a file for the store, as in {path / 'store.db'}"
        )
    if not create and not path.exists():
        raise InputError(f"{path}: there is no such store")
    path.parent.mkdir(parents=True, exist_ok=True)
    return SQLite(path)
