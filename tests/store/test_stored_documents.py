"""Documents that the first release stored, when all but XLIFF and PO was plain text."""

import gzip
from contextlib import closing
from datetime import datetime

import sqlalchemy as sa
from fastapi.testclient import TestClient

from redraft.engine import Engine, Model
from redraft.server.app import create_app
from redraft.store import migrations
from redraft.store.backends import open_backend
from redraft.store.store import Store

# By name: the file, its segments as they were cut, a target for the last, and the download.
STORED = {
    "a.md": (
        b"# Up\r\n\r\nUp. Go *up*.",
        ["# Up", "Up. Go", "*up*."],
        "*auf*",
        b"# Up\r\n\r\nUp. Go *auf*",
    ),
    "a.html.gz": (
        gzip.compress(b"<p>\xc3\x84</p>\n<p>a</p>"),
        ["<p>Ä</p>", "<p>a</p>"],
        "<b>",
        b"<p>\xc3\x84</p>\n<b>",
    ),
    "a.srt": (b"1\n1\n", ["1", "1"], "2", b"1\n2\n"),
    "a.po": (b'msgid "\\a!"\nmsgstr ""\n', ["\\a!"], "Ha", b'msgstr "Ha"\n'),
}


def store_as_released(location):
    backend, tables = open_backend(location, create=True), sa.MetaData()
    with backend.engine.begin() as connection:
        migrations.upgrade(connection, "0002")
        tables.reflect(connection)
        for name, (data, sources, target, _) in STORED.items():
            header = {"id": name, "name": name, "workspace": "default", "domain": ""}
            header |= {"source_lang": "en", "target_lang": "de", "created": datetime.now()}
            connection.execute(tables.tables["documents"].insert(), header | {"original": data})
            for position, source in enumerate(sources):
                row = {"document": name, "position": position, "postedit": f"{name}.{position}"}
                row |= {"source": source, "note": "", "seconds": 0, "keystrokes": 0}
                row["target"] = target if position == len(sources) - 1 else None
                connection.execute(tables.tables["segments"].insert(), row)
    backend.engine.dispose()


def test_they_open_and_download_as_they_were_cut(location):
    store_as_released(location)
    with closing(Store(location)) as store:
        app = create_app([Engine(Model.empty("en", "de"), store)])
        client = TestClient(app, "http://localhost", client=("127.0.0.1", 50000))
        for name, (_, sources, _, download) in STORED.items():
            segments = client.get(f"/projects/-/documents/{name}").json()["segments"]
            assert [segment["source"] for segment in segments] == sources
            content = client.get(f"/projects/-/documents/{name}/download").content
            assert content.endswith(download) if name == "a.po" else content == download
        halves = client.post(
            "/projects/-/documents/a.md/segments/1/split", json={"offset": 3}
        ).json()
        assert [half["source"] for half in halves] == ["Up.", "Go"]
