"""Connections and transactions, on a store whose schema is known to be today's."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sa

from redraft.store import migrations, schema
from redraft.store.backends import PATIENCE, Backend, SQLite, open_backend
from redraft.text.errors import InputError
from redraft.text.pacing import unpaced

logger = logging.getLogger(__name__)


class StoreUnavailableError(OSError):
    """The store cannot be reached or written just now. A write may or may not have happened."""


class _Open(threading.local):
    """The transaction that a thread is in, if it is in one."""

    connection: sa.Connection | None = None
    has_deleted = False


class Database:
    def __init__(self, location: str | Path | None, *, create: bool = True) -> None:
        self._backend = open_backend(location, create=create)
        self._writer = threading.Lock()  # Fairer and quicker than SQLite's polling for its lock.
        self._open = _Open()
        self.name = self._backend.name  # Fit to print: it holds no password.
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    def read(self) -> AbstractContextManager[sa.Connection]:
        """Each statement sees all that was committed before it, and the thread's own writes."""
        joined = self._open.connection
        return nullcontext(joined) if joined else connect(self._backend)

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """One transaction, durable on exit. Writers take turns, across processes too.

        Whatever the thread reads or writes within the block is part of it. So no engine may be
        called there: it would learn what might still be rolled back.
        """
        if self._open.connection:
            yield self._open.connection
            return
        if not self._writer.acquire(timeout=PATIENCE):
            raise StoreUnavailableError(f"the store {self.name} is too busy")
        self._open.has_deleted = False
        try:
            with unpaced(), self.read() as connection, connection.begin():
                self._backend.begin(connection)
                self._open.connection = connection
                yield connection
        finally:
            self._open.connection = None
            self._writer.release()
        if self._open.has_deleted:
            self.erase()

    def let_others_write(self) -> None:
        """Call between the transactions of a long task, which would else win every turn."""
        time.sleep(0.01)

    def erase(self) -> None:
        """Call after deleting text, to remove its last traces from the disk once that commits."""
        if self._open.connection:
            self._open.has_deleted = True
            return
        try:
            with self.read() as connection:
                self._backend.erase(connection)
        except StoreUnavailableError as error:
            logger.warning("Deleted text may stay on the disk until the next deletion: %s", error)

    def disconnect(self) -> None:
        """Call before a fork. The next use connects anew. A store in memory is copied instead."""
        if not self._backend.is_in_memory:
            self._backend.engine.dispose()

    def close(self) -> None:
        self._backend.engine.dispose()

    def _migrate(self) -> None:
        with self.read() as connection:
            revision = read_revision(self._backend, connection)
            self._backend.prepare(connection)
        if revision != migrations.REVISIONS[-1]:
            with self.write() as connection:
                migrations.upgrade(connection)


@contextmanager
def connect(backend: Backend) -> Iterator[sa.Connection]:
    try:
        with backend.engine.connect() as connection:
            yield connection
    except (sa.exc.IntegrityError, sa.exc.DataError):
        raise
    except sa.exc.DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise StoreUnavailableError(f"cannot use the store {backend.name}: {cause}") from None
    except sa.exc.TimeoutError:
        raise StoreUnavailableError(f"the store {backend.name} is too busy") from None
    except sa.exc.StatementError as error:
        raise error.orig or error from None  # A column type has refused a value.


def read_revision(backend: Backend, connection: sa.Connection) -> str | None:
    """That of the store's schema, if this release knows it. None while the store is empty."""
    tables = set(sa.inspect(connection).get_table_names())
    if migrations.VERSION_TABLE not in tables:
        # A file must be ours alone. A PostgreSQL schema may hold an extension's tables.
        if tables if isinstance(backend, SQLite) else tables & set(schema.metadata.tables):
            raise InputError(f"{backend.name} is another program's database: name a new store")
        return None
    if (revision := migrations.revision_of(connection)) not in migrations.REVISIONS:
        raise InputError(
            f"{backend.name} is from a newer release (schema {revision}): upgrade Redraft"
        )
    return revision
