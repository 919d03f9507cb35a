"""Backing up and restoring a whole store."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
import sqlalchemy as sa

from redraft.store import backup, restore, schema
from redraft.store.backup import back_up
from redraft.store.store import Store
from redraft.store.terms import new_term
from redraft.text.errors import InputError

TABLES = schema.metadata.sorted_tables
SAMPLES = {
    sa.Text: "Tür \\N 😀\n",
    sa.Boolean: False,
    sa.Integer: 7,
    sa.Double: 0.1,
    sa.DateTime: datetime(2026, 1, 2, 3, 4, 5, 678901, UTC),
    sa.JSON: {"a": [None, "ü"]},
    sa.LargeBinary: bytes(range(256)),
}


def sample(column):
    kind = getattr(column.type, "impl_instance", column.type)
    return next(value for base, value in SAMPLES.items() if isinstance(kind, base))


def fill_every_table(location):
    with closing(Store(location)) as store, store.database.write() as connection:
        connection.execute(schema.counter.delete())
        for table in TABLES:
            connection.execute(table.insert(), {c.name: sample(c) for c in table.c})


def contents(location):
    with closing(Store(location)) as store, store.database.read() as connection:
        return {table.name: connection.execute(table.select()).all() for table in TABLES}


def add_term(store, source):
    store.put_terms([new_term(("en", "de"), source, "Tür")])


def terms(location):
    with closing(Store(location)) as store:
        return [term.source for term in store.iter_terms()]


@pytest.fixture
def saved(tmp_path):
    """A backup of a store with one term."""
    with closing(Store(tmp_path / "first.db")) as store:
        add_term(store, "door")
    back_up(tmp_path / "first.db", tmp_path / "saved")
    return tmp_path / "saved"


def test_every_column_of_every_table_goes_there_and_back(location, tmp_path):
    fill_every_table(first := tmp_path / "first.db")
    back_up(first, tmp_path / "one")
    restore.restore(tmp_path / "one", location)
    back_up(location, tmp_path / "two")
    restore.restore(tmp_path / "two", last := tmp_path / "last.db")
    assert all(contents(first).values())
    assert contents(first) == contents(location) == contents(last)


def test_a_backup_is_of_one_moment(postgres, tmp_path, monkeypatch):
    copy_tables = backup.copy_tables

    def write_meanwhile(*arguments):
        add_term(store, "late")
        copy_tables(*arguments)

    monkeypatch.setattr(backup, "copy_tables", write_meanwhile)
    with closing(Store(location := postgres.new_location())) as store:
        add_term(store, "door")
        back_up(location, tmp_path / "saved")
    restore.restore(tmp_path / "saved", tmp_path / "new.db")
    assert terms(tmp_path / "new.db") == ["door"]


def test_a_store_in_use_is_left_alone_and_one_that_is_replaced_is_kept(location, saved, tmp_path):
    with closing(Store(location)) as store:
        add_term(store, "hatch")
        with pytest.raises(InputError, match="is in use"):
            restore.restore(saved, location)
        add_term(store, "gate")
    kept = restore.restore(saved, location).kept
    assert terms(location) == ["door"]
    restore.restore(kept, tmp_path / "again.db")
    assert terms(tmp_path / "again.db") == ["hatch", "gate"]


@pytest.mark.parametrize("damage", [None, 0, 4096], ids=["sound", "in its header", "in a page"])
def test_the_log_of_a_crashed_store_is_not_replayed(saved, tmp_path, damage):
    crashed = tmp_path / "crashed.db"
    with closing(Store(tmp_path / "first.db")) as store:
        add_term(store, "hatch")
        for suffix in ("", "-wal", "-shm"):
            shutil.copy(f"{tmp_path / 'first.db'}{suffix}", f"{crashed}{suffix}")
    if damage is not None:
        with crashed.open("r+b") as file:
            file.seek(damage)
            file.write(b"\xff" * 40_000)
    assert restore.restore(saved, crashed).kept
    assert terms(crashed) == ["door"]


def test_a_restore_that_fails_midway_changes_nothing(postgres, saved, monkeypatch):
    def fail(*arguments):
        backup.copy_tables(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(restore, "copy_tables", fail)
    with closing(Store(location := postgres.new_location())) as store:
        add_term(store, "hatch")
    with pytest.raises(KeyboardInterrupt):
        restore.restore(saved, location)
    assert terms(location) == ["hatch"]


def test_what_is_no_sound_backup_is_refused_before_the_store_is_touched(saved, tmp_path):
    data, plain = saved.read_bytes(), gzip.decompress(saved.read_bytes())
    with closing(sqlite3.connect(tmp_path / "first.db")) as newer, newer:
        newer.execute("UPDATE redraft_version SET version_num = '9999'")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE orders (id)")
    with closing(Store(location := tmp_path / "store.db")) as store:
        add_term(store, "hatch")
    for content, cause in [
        (b"", "not a backup"),
        (gzip.compress(b"<tmx/>"), "not a backup"),
        (data[:-20], "cut short"),
        (data[:-8] + bytes(4) + data[-4:], "damaged"),
        (plain[:-8192], "malformed|damaged"),
        ((tmp_path / "first.db").read_bytes(), "newer release"),
        ((tmp_path / "other.db").read_bytes(), "another program's"),
    ]:
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(InputError, match=cause):
            restore.restore(tmp_path / "bad", location)
    with pytest.raises(InputError, match="another program's"):
        restore.restore(saved, tmp_path / "other.db")
    for out, cause in {location: "store itself", Path(tmp_path, "no", "such"): "folder"}.items():
        with pytest.raises(InputError, match=cause):
            back_up(location, out)
    assert terms(location) == ["hatch"]
    assert not list(tmp_path.glob("*replaced*")) + list(tmp_path.glob(".*"))
