"""Every release opens the models, stores and backups of all earlier ones."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from redraft.engine import Model
from redraft.engine.exchange.backup import VERSION
from redraft.engine.exchange.restoring import restore_backup
from redraft.engine.model.manifest import FORMAT_VERSION, MANIFEST
from redraft.memory.lesson import parse_derived
from redraft.store import migrations
from redraft.store.backends import open_backend
from redraft.store.backup import back_up
from redraft.store.keys import Keys
from redraft.store.restore import unpack
from redraft.store.store import Store
from tests.releases.record import POSTEDIT, connect

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
TRANSLATIONS = {
    "Print the door.": "Drucke die Tür.",  # From the model,
    "Open the hatch.": "Öffne die Luke.",  # a post-edit's links,
    "Good morning": "Grüß Gott",  # an exact match,
    "Open the page.": "Öffne die Buchseite.",  # and a term.
}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def revision(release):
    with closing(sqlite3.connect(release / "store.sqlite")) as file:
        return file.execute(f"SELECT * FROM {migrations.VERSION_TABLE}").fetchone()[0]


def copy_store(release, location):
    """For PostgreSQL, the file's rows go into the tables as that release made them."""
    if "://" not in location:
        shutil.copy(release / "store.sqlite", location)
        return
    old, new = (open_backend(at, create=False) for at in (release / "store.sqlite", location))
    tables = sa.MetaData()
    with old.engine.connect() as reading, new.engine.begin() as writing:
        migrations.upgrade(writing, revision(release))
        tables.reflect(reading)
        for table in tables.sorted_tables:
            writing.execute(table.delete())
            if rows := reading.execute(table.select()).mappings().all():
                writing.execute(table.insert(), rows)
    old.engine.dispose()
    new.engine.dispose()


def assert_nothing_is_lost(client):
    for text, translation in TRANSLATIONS.items():
        assert client.post("/translate", json={"text": text}).json()["translation"] == translation
    _, oldest = client.get("/postedits").json()["items"]
    assert oldest.items() >= POSTEDIT.items()


def restore_store(release, location):
    """The first release had no `redraft backup`: its way was a copy of the SQLite file."""
    restore_backup(next(release.glob("store.backup"), release / "store.sqlite"), location)


@pytest.mark.parametrize("bring", [copy_store, restore_store])
def test_its_store_is_served_with_its_model(release, location, bring):
    bring(release, location)
    secrets = json.loads((release / "toy-keys.json").read_text())
    with closing(Store(location)) as store:
        # Were the model's id or the derived data unreadable, the weight steps would be lost.
        [(_, derived), _] = store.iter_postedits()
        assert parse_derived(derived[Model.load(release / "model").id]).step
        assert Keys(store.database).verify(secrets["revoked"]) is None

        client = connect(release / "model", store, secrets["active"])
        assert_nothing_is_lost(client)
        [document] = client.get("/projects/-/documents").json()
        assert (document["name"], document["progress"]["done"]) == ("notes.txt", 1)
        assert client.get("/modernmt/memories/1").json()["data"]["name"] == "Terms"
        client.delete("/modernmt/memories/1").raise_for_status()
        assert {term["source"] for term in client.get("/glossary").json()["items"]} == {"page"}


def test_its_backup_is_restored(release):
    with closing(Store()) as store:
        client = connect(release / "model", store, Keys(store.database).create("acme"))
        file = "backup.jsonl", (release / "backup.jsonl").read_bytes()
        client.post("/import", files={"file": file}).raise_for_status()
        assert_nothing_is_lost(client)


def test_its_backup_is_restored_without_a_model(release, tmp_path):
    restore_backup(release / "backup.jsonl", tmp_path / "store.db")
    with closing(Store(tmp_path / "store.db")) as store:
        secret = Keys(store.database).create("acme")
        assert_nothing_is_lost(connect(release / "model", store, secret))


def test_its_store_is_backed_up_as_it_is(release, location, tmp_path):
    copy_store(release, location)
    back_up(location, tmp_path / "backup")
    unpack(tmp_path / "backup", tmp_path / "store.sqlite")
    assert revision(tmp_path) == revision(release)
    assert restore_backup(tmp_path / "backup", tmp_path / "new.db").counts["documents"] == 1


def test_the_present_formats_are_recorded():
    def versions(release):
        manifest = json.loads((release / "model" / MANIFEST).read_bytes())
        line = json.loads((release / "backup.jsonl").read_bytes().splitlines()[0])
        return manifest["format_version"], revision(release), line["redraft_backup"]

    present = FORMAT_VERSION, migrations.REVISIONS[-1], VERSION
    assert present in map(versions, RELEASES), "run python -m tests.releases.record"
