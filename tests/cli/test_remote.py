"""The commands that work through a server, and the examples that do."""

import json
import re
import shutil
import socket
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest

from redraft.cli import job_bar
from redraft.store.keys import Keys, Rights
from redraft.store.store import Store
from redraft.text.errors import InputError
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


def test_each_command_answers_as_it_does_with_a_store(terminal, ours):
    Path("a.en").write_text("Open the door.\nClose valve 2.\n")
    Path("a.de").write_text("Öffne die Tür.\nSchließe Ventil 3.\n")
    Path("b.txt").write_text("Open the door.\nStop now.\n")
    for command in (
        "import a.en a.de --preview",
        "import a.en a.de --domain pumps",
        "translate b.txt",
        "translate",
        "analyze b.txt a.en --json",
        "analyze b.txt --out quote.xlsx",
        "check a.de --original a.en --skip spelling --skip length",
    ):
        outcomes = []
        for where in (f"--store s.db --workspace {ours.name}", ""):
            code = terminal._exit(
                f"{command} --source en --target de {where}", b"Open the door.\r\n\nStop"
            )
            printed = terminal._capsys.readouterr().out.partition("To take it back")[0]
            outcomes.append((code, printed))
        assert outcomes[0] == outcomes[1], command
        assert (code, bool(printed)) == (command.startswith("check"), True)
    assert zipfile.is_zipfile("quote.xlsx")
    assert [it["domain"] for it in ours.postedits()] == ["pumps"] * 2
    assert "Öffne die Tür." in terminal.run("export --format tsv").out
    terminal.run("translate b.txt --out c.txt --look-above 0 --report report.json")
    assert [it["source"] for it in json.loads(Path("report.json").read_text())] == ["Stop now."]


def test_a_terminal_shows_the_time_that_the_server_still_needs(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(job_bar, "_ASK_EVERY", 0)
    asked, was_shown = [], Event()

    def answer(_, path):
        asked.append(path)
        if len(asked) == 1:
            raise InputError("there is no such job")
        if len(asked) == 3:
            was_shown.set()
        return {"done": 120, "total": 800, "seconds_left": 95.2}

    with job_bar.job_bar(SimpleNamespace(json=answer), "Translating") as id:
        assert was_shown.wait(30)
    assert asked[0] == f"/jobs/{id}"
    assert re.search("120/800.*0:01:35 left", capsys.readouterr().err)


def test_a_workspace_is_named_in_every_request(terminal, ours):
    assert "opens only the workspace" in terminal.fail("export --format tsv --workspace theirs")


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
def test_the_example_takes_a_project_from_upload_to_delivery(terminal, ours):
    script = Path(__file__).parents[2] / "examples/project.sh"
    assert "/editor" not in script.read_text()
    assert [*map(json.loads, subprocess.check_output(script).splitlines())] == [
        {"unchanged": 1, "added": 1},
        {"words": 6},
        *[{"state": "confirmed"}] * 2,
        {"findings": ["numbers"]},
        {"state": "confirmed"},
        {"approved": 2},
        {"unfinished": 0},
    ]
    delivered = zipfile.ZipFile("delivery.zip").read("de/manual.txt").decode()
    assert delivered == "Ventil 2 öffnen.\nPumpe starten.\n"
