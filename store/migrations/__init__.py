"""Brings a store to today's schema, with Alembic.

A file in `versions/` is named for its revision, as in `0001_log.py`. So an up-to-date store is
recognised without importing Alembic, which would slow every start.
"""

import threading
from pathlib import Path

import sqlalchemy as sa

VERSION_TABLE = "redraft_version"

_FOLDER = Path(__file__).parent
REVISIONS = sorted(path.name[:4] for path in _FOLDER.glob("versions/[0-9]*.py"))

_alembic_lock = threading.Lock()  # Alembic keeps its context in module globals.


def revision_of(connection: sa.Connection) -> str:
    return str(connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar())


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    """Migrate within the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    with _alembic_lock:
        command.upgrade(config, revision)
