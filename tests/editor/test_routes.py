import pytest
from fastapi.testclient import TestClient

from redraft.engine import Engine, Model
from redraft.server.app import create_app
from redraft.server.projects.batches import SEGMENTS_LIMIT
from redraft.store.store import Store, StoreUnavailableError
from tests.editor.workspace import Workspace

PO = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "Open"
msgstr "Öffnen"

#, fuzzy
msgid "Close"
msgstr "Zu"

#. A button
msgid "Delete %s"
msgstr ""
"""


@pytest.fixture
def engine():
    store = Store()
    yield Engine(Model.empty("en", "de"), store)
    store.close()


@pytest.fixture
def workspace(engine):
    with TestClient(create_app([engine]), "http://localhost", client=("127.0.0.1", 1)) as client:
        yield Workspace(client, "ours")


def states(workspace, document):
    return [segment["state"] for segment in workspace.segments(document)]


def test_a_file_brings_its_states_notes_and_tags(workspace):
    document = workspace.add(PO, "app.po")
    assert states(workspace, document) == ["imported", "draft", "new"]
    last = workspace.segments(document)[2]
    assert (last["note"], last["tags"]) == ("A button", ["%s"])
    [listed] = workspace.call("GET", "/projects/-/documents")
    assert listed["progress"] == {"total": 3, "done": 1, "drafts": 1, "approved": 0, "rejected": 0}
    assert workspace.learned() == []


def test_a_download_changes_only_what_was_worked_on(workspace):
    document = workspace.add(PO, "app.po")
    workspace.change(document, 0, "unconfirm", "Öffnen", "Öffnen")
    workspace.change(document, 1, "confirm", "Schließen", "Zu")
    answer = workspace.send("GET", f"/projects/-/documents/{document}/download")
    assert answer.headers["content-disposition"].endswith("app.de.po")
    assert (
        '#, fuzzy\nmsgid "Open"\nmsgstr "Öffnen"\n\nmsgid "Close"\nmsgstr "Schließen"'
        in answer.text
    )
    assert answer.text.endswith('#. A button\nmsgid "Delete %s"\nmsgstr ""\n')


def test_a_repeated_confirm_writes_one_event(workspace, engine):
    document = workspace.add("Good morning.")
    for _ in range(3):
        answer = workspace.change(document, 0, "confirm", "Guten Morgen.", mt="Morgen.", seconds=2)
        assert answer.json()["state"] == "confirmed"
    assert engine.store.latest() == 1


def test_a_stale_writer_is_refused_and_teaches_nothing(workspace):
    document = workspace.add("Good morning.")
    workspace.change(document, 0, "confirm", "Guten Morgen.")
    for action in ("save", "confirm", "unconfirm"):
        answer = workspace.change(document, 0, action, "Moin.")
        assert (answer.status_code, answer.json()["segment"]["target"]) == (409, "Guten Morgen.")
    assert workspace.learned() == ["Guten Morgen."]


def test_a_failure_before_learning_leaves_nothing_and_a_retry_confirms(
    workspace, engine, monkeypatch
):
    def fail(*_, **__):
        raise StoreUnavailableError("away")

    document = workspace.add("Good morning.")
    with monkeypatch.context() as patch:
        patch.setattr(engine.store, "put_postedits", fail)
        assert workspace.change(document, 0, "confirm", "Guten Morgen.").status_code == 503
    assert (states(workspace, document), workspace.learned()) == (["new"], [])
    workspace.change(document, 0, "confirm", "Guten Morgen.")
    assert (states(workspace, document), workspace.learned()) == (["confirmed"], ["Guten Morgen."])


def test_confirmed_follows_the_memory(workspace):
    document = workspace.add("One. Two. Three.")
    ids = [workspace.change(document, n, "confirm", "Ja.").json()["postedit"] for n in range(3)]
    workspace.call("DELETE", f"/postedit/{ids[0]}")
    workspace.teach("Two.", "Zwei.", id=ids[1])
    assert states(workspace, document) == ["draft", "draft", "confirmed"]
    workspace.call("DELETE", f"/projects/-/documents/{document}")
    assert workspace.call("GET", "/projects/-/documents") == []
    assert workspace.learned() == ["Ja.", "Zwei."]


def test_a_workspace_is_a_wall(workspace):
    document = workspace.add("Good morning.")
    theirs = Workspace(workspace.http, "theirs")
    path, shown = f"/projects/-/documents/{document}", f"/editor/documents/{document}"
    helps = [shown + it for it in ("/segments/0/suggestion", "/segments/0/matches", "/concordance")]
    for route in (path, f"{path}/download", *helps):
        assert theirs.send("GET", route, {"query": "Good"}).status_code == 404
    assert theirs.change(document, 0, "confirm", "Moin.").status_code == 404
    assert theirs.send("DELETE", path).status_code == 404
    assert theirs.call("GET", "/projects/-/documents") == []

    segment = workspace.change(document, 0, "save", "Moin.").json()
    theirs.teach("Good morning.", "Moin.", id=segment["postedit"], mt="Morgen.")
    assert states(workspace, document) == ["draft"]
    assert workspace.call("GET", f"{shown}/segments/0/matches") == []
    assert workspace.call("GET", f"{shown}/concordance", {"query": "Good"})["postedits"] == []
    assert workspace.call("GET", "/editor/statistics")["total"]["segments"] == 0


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", " \n", "no text"),
        ("cut.xlf", "<xliff><file>", "cut.xlf"),
        ("report.docx", "PK", "no Word file"),
        ("long.txt", "a " * 10_001, "segment 1 has over"),
        ("many.txt", "a\n" * (SEGMENTS_LIMIT + 1), "segments"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_refused_whole(workspace, name, content, cause):
    answer = workspace.send(
        "POST", "/projects/-/documents", files={"file": (name, content.encode())}
    )
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert workspace.call("GET", "/projects/-/documents") == []


@pytest.mark.parametrize(
    ("action", "target"),
    [("confirm", " "), ("save", "a\0"), ("save", "a" * 20_001)],
    ids=["empty", "nul", "long"],
)
def test_a_bad_target_is_refused(workspace, action, target):
    document = workspace.add("Good morning.")
    assert workspace.change(document, 0, action, target).status_code == 422
    assert states(workspace, document) == ["new"]


def test_statistics(workspace):
    workspace.teach("a b c d", "w x y z", mt="w x q q", seconds=8, rating=2, translator="A")
    workspace.teach("e f", "u v", mt="u v", translator="B")  # Not timed.
    workspace.teach("g h", "s t")  # As from an imported memory.
    found = workspace.call("GET", "/editor/statistics")
    assert found["total"] == {
        "segments": 2,
        "words": 6,
        "seconds": 8,
        "edit_rate": 2 / 6,
        "words_per_hour": 1800,
        "rating": 2,
    }
    assert [stretch["edit_rate"] for stretch in found["course"]] == [0.5, 0]
    assert [group["name"] for group in found["translators"]] == ["B", "A"]
    only = workspace.call("GET", "/editor/statistics", {"translator": "B"})["total"]
    assert (only["segments"], only["words_per_hour"]) == (1, None)


def test_the_panel_gets_the_forbidden_terms_of_a_segment(workspace):
    workspace.call(
        "POST", "/glossary", json={"source": "file", "target": "Akte", "forbidden": True}
    )
    document = workspace.add("Open the file.")
    suggestion = workspace.call("GET", f"/editor/documents/{document}/segments/0/suggestion")
    assert [(term["target"], term["forbidden"]) for term in suggestion["terms"]] == [("Akte", True)]
