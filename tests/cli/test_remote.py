"""The commands that work through a server, and the examples that do."""

import socket
from contextlib import closing
from pathlib import Path

import pytest

from redraft.store.keys import Keys, Rights
from redraft.store.store import Store
from tests.editor.workspace import Workspace
from tests.server.process import Server

SYNC = "sync en.json --out '{lang}.json' --source en --target de --project App --branch main"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def ours(server, monkeypatch, request):
    """A workspace of its own, whose key is in the environment."""
    with closing(Store(server.folder / "redraft.db")) as store:
        key = Keys(store.database).create(request.node.name, Rights.REVIEW)
    monkeypatch.setenv("REDRAFT_URL", server.url)
    monkeypatch.setenv("REDRAFT_KEY", key)
    server.http.headers["Authorization"] = f"Bearer {key}"
    return Workspace(server.http, request.node.name)


def test_a_review_on_the_server_comes_back(terminal, ours):
    Path("en.json").write_text('{"a": "Open", "b": "Close"}')
    Path("de.json").write_text('{"a": "Auf"}')
    assert terminal.run(SYNC).err == "de.json: 1 learned, 1 translated.\n"
    [project] = ours.call("GET", "/projects")
    [document] = project["documents"]
    assert (project["name"], document["name"], ours.learned()) == ("App (main)", "en.json", ["Auf"])
    jobs = ours.call("GET", "/jobs")["total"]
    terminal.run(SYNC)
    assert ours.call("GET", "/jobs")["total"] == jobs  # Nothing was even sent.

    ours.do(document["id"], 1, "approve", "Zu")
    assert terminal._exit(f"{SYNC} --check", b"") == 1
    terminal.run(SYNC)
    assert Path("de.json").read_text() == '{"a": "Auf", "b": "Zu"}'
    terminal.run(f"{SYNC} --check")


def test_a_server_that_refuses_or_is_away_leaves_the_files_alone(terminal, ours, monkeypatch):
    Path("en.json").write_text('{"a": "Open"}')
    assert "no model translates en to fr" in terminal.fail(SYNC.replace("target de", "target fr"))
    monkeypatch.delenv("REDRAFT_KEY")
    assert "in REDRAFT_KEY" in terminal.fail(SYNC)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert "cannot be reached" in terminal.fail(f"{SYNC} --url {url}")
    assert [*Path().iterdir()] == [Path("en.json")]
