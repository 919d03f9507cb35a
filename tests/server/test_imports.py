"""Previewing, cancelling and undoing an import."""

import pytest

from redraft.engine.exchange import importing
from redraft.engine.exchange.importing import ImportOptions, import_files
from redraft.formats.file import File
from redraft.store.imports import Imports
from redraft.store.keys import Keys
from redraft.store.records import ImportCancelledError
from tests.formats.reading import tmx


def send(client, name, text, route="/import", **form):
    return client.post(route, files={"file": (name, text)}, data=form)


def terms(client):
    return {term["source"]: term["target"] for term in client.get("/glossary").json()["items"]}


def test_a_preview_shows_columns_rows_and_replacements_and_stores_nothing(client, store):
    client.post("/glossary", json={"source": "valve", "target": "Klappe"})
    table = "Term,Part of speech,Definition,German\nvalve,noun,It opens.,Ventil\npump,noun,,Pumpe\n"
    preview = send(client, "a.csv", table, "/import/preview", glossary=True).json()
    roles = [column["role"] for column in preview["columns"]]
    assert roles == ["source", "part_of_speech", "note", "target"]
    assert [row["target"] for row in preview["rows"]] == ["Ventil", "Pumpe"]
    assert [(row["target"], row["replaces"]) for row in preview["replacements"]] == [
        ("Ventil", "Klappe")
    ]
    assert (store.latest(), client.get("/imports").json()["total"]) == (1, 0)

    report = send(client, "a.csv", table, glossary=True).json()
    assert report | {"id": None} == {name: preview[name] for name in report}
    memory = tmx({"en-GB": "a", "de": "b", "fr": "c"})
    assert send(client, "a.tmx", memory, "/import/preview").json()["languages"] == [
        *("en-GB", "de", "fr")
    ]


@pytest.mark.parametrize(
    ("name", "text", "choices", "answer"),
    [
        (
            "a.tmx",
            tmx({"en": "January", "de-DE": "Januar", "de-AT": "Jänner"}),
            {"target_lang": ["de-DE", "de-AT"]},
            {"target_lang": "de-AT"},
        ),
        (
            "a.csv",
            "Ours,Definition,Theirs\nJanuary,A month,Jänner",
            dict.fromkeys(("source_column", "target_column"), ["Ours", "Definition", "Theirs"]),  # noqa: RUF024
            {"source_column": "Ours", "target_column": "Theirs"},
        ),
    ],
)
def test_a_doubt_comes_back_as_a_choice(client, name, text, choices, answer):
    refusal = send(client, name, text, glossary=True)
    assert (refusal.status_code, refusal.json()["choices"]) == (422, choices)
    send(client, name, text, glossary=True, **answer).raise_for_status()
    assert terms(client) == {"January": "Jänner"}


def test_undoing_puts_back_what_was_replaced_and_keeps_later_corrections(client):
    for source in ("valve", "pump", "tap"):
        client.post("/glossary", json={"source": source, "target": "alt"})
    table = "Forbidden,en,de\n,valve,Ventil\n,pump,Pumpe\nx,tap,alt\n,pipe,Rohr"
    id = send(client, "a.csv", table).json()["id"]
    client.post("/glossary", json={"source": "pump", "target": "Förderer"})
    assert [found["name"] for found in client.get("/imports").json()["items"]] == ["a.csv"]
    assert client.delete(f"/imports/{id}?workspace=other").status_code == 404
    assert client.delete(f"/imports/{id}").json() == {"undone": 4, "kept": 1}
    assert terms(client) == {"valve": "alt", "pump": "Förderer", "tap": "alt"}
    assert client.post("/translate", json={"text": "tap"}).json()["translation"] == "alt"
    assert client.get("/imports").json()["items"] == []


def test_the_list_says_who_sent_an_import_and_for_which_languages(client, store):
    secret = Keys(store.database).create("default", name="Translator A")
    client.headers["Authorization"] = f"Bearer {secret}"
    send(client, "a.tsv", "valve\tVentil\n").raise_for_status()
    [found] = client.get("/imports").json()["items"]
    about = found["sender"], found["source_lang"], found["target_lang"]
    assert about == ("Translator A", "en", "de")


def test_a_cancel_may_overtake_its_upload(client, store):
    client.post("/imports/mine/cancel").raise_for_status()
    assert "cancelled" in send(client, "a.csv", "a,b", id="mine").json()["detail"]
    assert store.latest() == 0


def test_a_running_import_shows_its_progress_and_stops_when_cancelled(client, store, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    seen = []

    def cancel_midway(done, total):
        if done == 4:
            seen.append(client.get("/imports/mine").json())
            client.post("/imports/mine/cancel")

    file = File("a.tsv", "".join(f"valve {n}\tVentil {n}\n" for n in range(9)).encode())
    [engine] = client.app.state.service.engines
    with pytest.raises(ImportCancelledError):
        import_files(engine.replica, [file], ImportOptions(id="mine"), cancel_midway)
    assert [(found["state"], found["changes"]) for found in seen] == [("running", 4)]
    assert client.get("/postedits").json()["total"] == 0
    assert Imports(store.database, "default").get("mine").state == "undone"
