import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from redraft.store import migrations, schema
from redraft.store.backends import open_backend
from redraft.store.records import Term
from redraft.store.store import Store, StoreUnavailableError
from redraft.text.errors import InputError

OPEN_ON_CUE = """
import sys, alembic.command
from redraft.store.store import Store
print(flush=True)
input()
Store(sys.argv[1])
"""


def test_the_migrations_build_the_schema(store):
    with store.database.read() as connection:
        options = {"version_table": migrations.VERSION_TABLE}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []


def test_a_store_of_the_first_schema_is_upgraded(location):
    backend = open_backend(location, create=True)
    with backend.engine.begin() as connection:
        migrations.upgrade(connection, "0001")
        connection.exec_driver_sql("INSERT INTO terms VALUES (1, 'w', 't', 'en', 'de', 'a', 'b')")
    backend.engine.dispose()
    with closing(Store(location)) as store, store.database.read() as connection:
        assert list(store.iter_terms()) == [Term("t", "en", "de", "a", "b", "w")]
        version = connection.exec_driver_sql("SELECT * FROM redraft_version").scalar()
        assert version == migrations.REVISIONS[-1]


@pytest.mark.slow
def test_processes_may_create_one_store_at_once(location):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command = [sys.executable, "-c", OPEN_ON_CUE, location]
    processes = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
    for process in processes:
        process.communicate()
    assert [process.returncode for process in processes] == [0, 0, 0]
    with closing(Store(location)) as store:
        assert store.latest() == 0


def test_a_newer_store_is_refused(store, location):
    with store.database.write() as connection:
        connection.exec_driver_sql("UPDATE redraft_version SET version_num = '9999'")
    with pytest.raises(InputError, match="from a newer release"):
        Store(location)


def test_files_that_are_no_store_are_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE orders (id)")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(StoreUnavailableError, match=r"notes\.txt: file is not a database"):
        Store(tmp_path / "notes.txt")
    with pytest.raises(InputError, match="another program's database"):
        Store(tmp_path / "other.db")
    with pytest.raises(InputError, match="is a folder"):
        Store(tmp_path)
    with pytest.raises(InputError, match="no such store"):
        Store(tmp_path / "mistyped.db", create=False)
    with pytest.raises(InputError, match="not mysql://"):
        Store("mysql://localhost/redraft")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["new/folder/a.db", "100% Tür?.db", ":memory:"])
def test_any_file_name_is_a_file(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Store(name).close()
    assert (tmp_path / name).stat().st_size > 0


def test_postgresql_must_hold_any_text(postgres):
    postgres.execute("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")
    with pytest.raises(InputError, match="ENCODING 'UTF8'"):
        Store(postgres.url("latin"))


def test_errors_keep_the_password_out(postgres):
    location = postgres.url("missing?password=hunter2").replace("redraft@", "redraft:hunter2@")
    with pytest.raises(StoreUnavailableError, match="does not exist") as raised:
        Store(location)
    assert "hunter2" not in str(raised.value)
