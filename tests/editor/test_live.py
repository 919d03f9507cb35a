"""The stream of a document's events, between two processes that share only their store."""

import json
from contextlib import closing, contextmanager

import httpx
import pytest

from redraft.store.keys import Keys
from redraft.store.store import Store
from tests.editor.workspace import Workspace
from tests.server.process import Server

pytestmark = pytest.mark.slow


@contextmanager
def listening(person, document, cursor=None):
    """Gives a function that returns the data of the next event of a kind, or None at the end."""
    path = f"/projects/-/documents/{document}"
    cursor = cursor or person.call("GET", path)["cursor"]
    with person.http.stream("GET", f"/editor/documents/{document}/events", params=cursor) as answer:
        lines = answer.raise_for_status().iter_lines()

        def hear(kind):
            has_come = f"event: {kind}" in lines
            return json.loads(next(lines).removeprefix("data: ")) if has_come else None

        yield hear


@pytest.fixture
def replicas(tmp_path):
    few = {"REDRAFT_MAX_REQUESTS": "2", "REDRAFT_SHUTDOWN_SECONDS": "600"}
    with Server(tmp_path) as first, Server(tmp_path, environment=few) as second:
        yield first, second


def test_changes_and_presence_reach_another_replica(replicas, tmp_path):
    def person(name, server):
        headers = {"Authorization": f"Bearer {secrets[name]}"}
        http = httpx.Client(base_url=server.url, headers=headers, timeout=60, trust_env=False)
        return Workspace(http, "ours")

    with closing(Store(tmp_path / "redraft.db")) as store:
        keys = Keys(store.database)
        secrets = {name: keys.create("ours", name=name) for name in "ABC"}
        writer, reader, leaver = map(person, "ABC", (replicas[0], replicas[1], replicas[1]))
        document = writer.add("One here. Two there.")
        path = f"/projects/-/documents/{document}"

        def next_state():
            [segment] = hear("changes")["segments"]
            return segment["target"], segment["state"]

        before = reader.call("GET", path)["cursor"]
        learned = writer.do(document, 1, "confirm", "Zwei dort.")["postedit"]
        with listening(reader, document, before) as hear:
            assert next_state() == ("Zwei dort.", "confirmed")  # It was made before the stream.
            writer.call("DELETE", f"/postedit/{learned}")
            assert next_state() == ("Zwei dort.", "draft")

            writer.call("PUT", f"/editor/documents/{document}/place", json={"position": 1})
            with listening(writer, document):
                assert hear("presence") == {"A": 1}
            assert hear("presence") == {}

            with listening(leaver, document) as overhear:
                assert overhear("presence") == {"B": None}
                # Two streams have not used up this replica's two requests.
                assert reader.send("GET", path).status_code == 200
                keys.revoke(secrets["C"])
                writer.call("POST", f"{path}/segments/0/join", json={"next": 1})
                assert hear("changes")["recut"]
                assert overhear("changes") is None

            replicas[1].process.terminate()
            assert hear("changes") is None
            assert replicas[1].process.wait(60) == 0
    for each in (writer, reader, leaver):
        each.http.close()
