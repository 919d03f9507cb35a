"""A store in memory starts as a copy of a blank one, since migrating takes longer than most tests.

Stores in files and on PostgreSQL are migrated as usual.
"""

import sqlite3
from contextlib import closing

from redraft.store.database import Database


def skip_migrations_in_memory(patch):
    blank, migrate = sqlite3.connect(":memory:", check_same_thread=False), Database._migrate
    with closing(Database(None)) as database, database.read() as connection:
        connection.connection.driver_connection.backup(blank)

    def copy_and_migrate(database):
        if database.name == "in memory":
            with database.read() as connection:
                blank.backup(connection.connection.driver_connection)
        migrate(database)

    patch.setattr(Database, "_migrate", copy_and_migrate)
