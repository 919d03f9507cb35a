"""What is left of a client after its work, or its whole workspace, has been deleted."""

from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from redraft.engine.exchange.restoring import restore_backup
from redraft.store import schema
from redraft.store.backup import back_up
from redraft.store.keys import Keys, Rights
from redraft.store.scratch import scratch_folder
from redraft.store.store import Store
from redraft.store.workspaces import Contents, delete_workspace, list_workspaces
from tests.editor.team import Team

GERMAN = {"target_lang": "de"}


def everything(store):
    with store.database.read() as connection:
        return repr(
            [connection.execute(sa.select(it)).all() for it in schema.metadata.tables.values()]
        ).lower()


def work(person):
    document = person.add("Open the hatch.", "Merger.txt", **GERMAN)
    person.do(document, 0, "confirm", "Luke auf.", mt="x", seconds=3)
    person.call(
        "POST", "/import", files={"file": ("merger.csv", b"en,de\nDoor,Pforte\n")}, data=GERMAN
    )
    return document


def test_no_files_name_outlives_its_project_and_its_postedits(store):
    person = Team(store).translator
    work(person)
    assert "merger" in everything(store)
    [project] = person.call("GET", "/projects")
    person.call("DELETE", f"/projects/{project['id']}")
    for postedit in person.postedits():
        person.call("DELETE", f"/postedit/{postedit['id']}")
    assert "merger" not in everything(store)
    assert (
        person.call("POST", "/translate", json={"text": "Open the hatch.", **GERMAN})["translation"]
        != "Luke auf."
    )


def test_a_deleted_workspace_leaves_nothing_even_in_a_running_server(store):
    def translation():
        person = team.person("A", Rights.POSTEDIT, "zenith")
        person.teach("Wait.", "Warte.", **GERMAN)
        return person.call("POST", "/translate", json={"text": "Open the hatch.", **GERMAN})[
            "translation"
        ]

    team = Team(store)
    client = team.person("Lead", Rights.ADMIN, "zenith")
    work(client)
    client.call("POST", "/glossary", json={"source": "hatch", "target": "Luke", **GERMAN})
    team.translator.teach("Ours.", "Unser.", **GERMAN)
    assert translation() == "Luke auf."
    assert list_workspaces(store.database)["zenith"] == Contents(1, 3, 1, 2)

    delete_workspace(store.database, "zenith")
    assert not any(word in everything(store) for word in ("zenith", "merger", "luke", "pforte"))
    if "://" not in store.database.name:
        files = Path(store.database.name).parent.iterdir()
        assert not any(b"Luke" in file.read_bytes() for file in files)
    assert (list(list_workspaces(store.database)), team.translator.learned()) == (
        ["ours"],
        ["Unser."],
    )
    assert client.send("GET", "/postedits").status_code == 401
    assert translation() == "Open the hatch."


def test_deleting_the_last_keys_does_not_throw_the_server_open(store):
    keys = Keys(store.database)
    keys.create("zenith")
    delete_workspace(store.database, "zenith")
    assert (keys.in_use(), keys.all(), keys.verify("")) == (True, [], None)


def test_a_backup_clears_what_a_killed_one_left_but_not_what_a_live_one_holds(tmp_path):
    Store(tmp_path / "store.db").close()
    (left := tmp_path / ".redraft-killed").mkdir()
    (left / "store.db").write_text("A client's text")
    with scratch_folder(tmp_path) as live:
        back_up(tmp_path / "store.db", tmp_path / "backup")
        assert live.is_dir()
    assert sorted(it.name for it in tmp_path.iterdir()) == ["backup", "store.db"]


def test_so_does_a_restore(tmp_path):
    Store(tmp_path / "store.db").close()
    back_up(tmp_path / "store.db", tmp_path / "backup")
    (left := tmp_path / ".redraft-killed").mkdir()
    restore_backup(tmp_path / "backup", tmp_path / "new.db")
    assert not left.exists()


def test_a_teams_store_of_the_second_release_migrates_whole(location):
    """That release made the sample.

    In it, A confirmed three segments of `Kept.txt`, B approved the first, and A replaced `Datei`
    with `Akte`. A project with `Merger.txt`, its post-edit and the import `merger.csv` were
    deleted. Another workspace added English to Spanish.
    """
    restore_backup(Path(__file__).with_name("team-0.2.0.backup"), location)
    with closing(Store(location)) as store:
        assert "merger" not in everything(store)
        person = Team(store).translator
        assert "en:es" in [it["id"] for it in person.call("GET", "/pairs")]
        [project] = person.call("GET", "/projects")
        [rewrite] = person.call("GET", f"/editor/projects/{project['id']}/rewrites")
        [before] = person.call("GET", "/editor/statistics")["translators"]
        assert (before["id"], before["effort"]["seconds"], rewrite["segments"]) == ("A", 15, 2)

        assert person.call("DELETE", f"/editor/rewrites/{rewrite['id']}")["changed"] == 2
        assert person.column(project["documents"][0]["id"], "state", "target") == [
            ("approved", "Die Datei"),
            ("confirmed", "Eine Datei"),
            ("confirmed", "Ende"),
        ]
        assert [it.get("reviewer") for it in person.postedits()].count("B") == 1
