"""What a store had before there were projects."""

import hashlib
from contextlib import closing
from datetime import datetime

import sqlalchemy as sa

from redraft.store import migrations
from redraft.store.backends import open_backend
from redraft.store.store import Store
from tests.editor.team import Team

KEY = "rd_" + "0" * 48
TEXT = "Door\nOpen\nLock it\nOpen"


def store_as_released(location):
    backend, tables = open_backend(location, create=True), sa.MetaData()
    made = {"workspace": "ours", "created": datetime(2026, 5, 4)}
    pair = made | {"source_lang": "en", "target_lang": "de", "domain": "doors"}
    effort = {"mt": "Auf", "seconds": 9, "keystrokes": 5}
    segments = [
        {"document": "a", "position": n, "postedit": f"a.{n + 1}", "source": source, "note": ""}
        | ({"target": "Offen"} | effort if n == 1 else {"seconds": 0, "keystrokes": 0})
        for n, source in enumerate(TEXT.splitlines())
    ]
    learned = {"sequence": 1, "id": "a.2", "source": "Open", "target": "Offen", "document": "a"}
    key = {"id": KEY[:11], "digest": hashlib.sha256(KEY.encode()).hexdigest(), "name": ""}
    rows = {
        "documents": [pair | {"id": "a", "name": "a.txt", "original": TEXT.encode()}],
        "segments": segments,
        "events": [{"sequence": 1, "workspace": "ours", "kind": "postedit", "id": "a.2"}],
        "postedits": [pair | learned | effort | {"translator": "Translator Z"}],
        "keys": [made | key | {"rights": "postedit"}],
    }
    with backend.engine.begin() as connection:
        migrations.upgrade(connection, "0002")
        tables.reflect(connection)
        connection.execute(tables.tables["counter"].update(), {"sequence": 1})
        for name, some in rows.items():
            for row in some:
                connection.execute(tables.tables[name].insert(), row)
    backend.engine.dispose()


def test_each_document_becomes_a_project_with_its_work_and_its_keys(location):
    store_as_released(location)
    with closing(Store(location)) as store:
        team = Team(store)
        holder = team.holder(KEY)
        [project] = holder.call("GET", "/projects")
        assert (project["name"], project["domain"]) == ("a.txt", "doors")
        assert project["assignments"] == [{"target_lang": "de", "translator": "", "reviewer": ""}]
        assert holder.column("a", "state", "author")[1] == ("confirmed", "Translator Z")
        assert holder.call("GET", "/projects/-/documents/a")["repeated"] == [1, 3]
        assert holder.suggestion(team.project(b_txt=TEXT)[1], 1)["in_context"]

        holder.do("a", 1, "confirm", "Geöffnet", translator="Translator Y", seconds=11)
        assert holder.column("a", "target") == [None, "Geöffnet", None, "Geöffnet"]
        groups = holder.call("GET", "/editor/statistics")["translators"]
        seconds = {group["name"]: group["effort"]["seconds"] for group in groups}
        assert seconds == {"Translator Z": 9, "Translator Y": 2}
        halves = holder.call("POST", "/projects/-/documents/a/segments/2/split", json={"offset": 5})
        assert [half["position"] for half in halves] == [4, 5]
