"""Records what this release writes, for `test_releases.py` to open in every later one.

    python -m tests.releases.record

Run it once for each release that changes a stored format, and never change an older folder.
"""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from unittest import mock

from fastapi.testclient import TestClient

from redraft.engine import Engine, Model, train
from redraft.engine.exchange.exporting import ExportFormat, export
from redraft.engine.model.folder import WEIGHTS
from redraft.engine.model.weights import write_weights
from redraft.server.app import create_app
from redraft.store.backup import back_up
from redraft.store.keys import Keys
from redraft.store.store import Store

NOUNS = {"door": "Tür", "file": "Datei", "page": "Seite", "list": "Liste"}
VERBS = {"Open": "Öffne", "Close": "Schließe", "Print": "Drucke"}
BITEXT = [(f"{v} the {n}.", f"{VERBS[v]} die {NOUNS[n]}.") for v in VERBS for n in NOUNS]

POSTEDIT = {"id": "1", "source": "Close the hatch.", "target": "Schließe die Luke."}
POSTEDIT |= {"document": "manual", "translator": "a", "domain": "ships"}
POSTEDIT |= {"mt": "Schließe die hatch.", "seconds": 2.5, "keystrokes": 9, "rating": 3}


def connect(model_folder, store, secret):
    app = create_app([Engine(Model.load(model_folder), store)])
    return TestClient(app, "http://localhost", headers={"Authorization": f"Bearer {secret}"})


def use(client):
    """Leaves a row in every table that lasts."""

    def call(verb, path, **options):
        return client.request(verb, path, **options).raise_for_status().json()

    call("POST", "/postedit", json=POSTEDIT | {"target": "Schließe die Klappe."})
    call("DELETE", "/postedit/1")
    call("POST", "/postedit", json=POSTEDIT)
    call("POST", "/glossary", json={"source": "page", "target": "Buchseite"})
    call("PUT", "/preferences", json={"address": "informal"})
    call("POST", "/import", files={"file": ("terms.csv", b"en,de,forbidden\npage,Blatt,yes\n")})
    call("POST", "/modernmt/memories", json={"name": "Terms"})
    call("POST", "/modernmt/memories/1/glossary", files={"csv": b"en,de\nmap,Karte\n"})
    file = "notes.txt", b"Good morning\nOpen the file.\n"
    id = call("POST", "/projects/-/documents", files={"file": file})["id"]
    change = {"action": "confirm", "target": "Grüß Gott", "replaces": None}
    call("PUT", f"/projects/-/documents/{id}/segments/0", json=change)


def record(folder):
    folder.mkdir()
    links = [[(n, n) for n in range(4)]] * len(BITEXT)  # eflomal's differ from run to run.
    with mock.patch("redraft.engine.model.training.align_bitext", return_value=links):
        train(BITEXT, "en", "de", folder / "model")
    write_weights(Model.load(folder / "model").weights, folder / "model" / WEIGHTS)
    with closing(Store(folder / "store.sqlite")) as store:
        keys = Keys(store.database)
        secrets = {"active": keys.create("acme"), "revoked": keys.create("acme")}
        keys.revoke(secrets["revoked"])
        use(connect(folder / "model", store, secrets["active"]))
        (folder / "backup.jsonl").write_bytes(b"".join(export(store, ExportFormat.JSONL)))
    back_up(folder / "store.sqlite", folder / "store.backup")
    (folder / "toy-keys.json").write_text(json.dumps(secrets, indent=2) + "\n")
    with closing(sqlite3.connect(folder / "store.sqlite")) as file:  # To an eighth of its size.
        file.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM")


if __name__ == "__main__":
    # The installed version may be an older one, whose folder must not be written again.
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    folder = Path(__file__).with_name(project["project"]["version"])
    shutil.rmtree(folder, ignore_errors=True)
    record(folder)
