import pytest

from redraft.formats.documents.segment import Segment
from redraft.formats.documents.versions import trace


def send_version(person, document, name, content, **fields):
    files = {"file": (name, content.encode())}
    return person.send(
        "POST", f"/projects/-/documents/{document}/versions", files=files, data=fields
    )


@pytest.mark.parametrize(
    ("old", "new", "forerunners"),
    [
        ("a b a", "x a b a", [None, 0, 1, 2]),
        ("a b c", "c a b", [2, 0, 1]),
        ("a b a c", "b a c", [1, 2, 3]),
        ("a valves c", "a pump valve c", [0, None, 1, 2]),
        ("k:yes l:no", "l:yes k:sure", [1, 0]),
        ("k:yes", "l:yes", [0]),
        ("k:valves", "l:valve", [None]),
    ],
)
def test_tracing(old, new, forerunners):
    def segments(text):
        parts = (word.rpartition(":") for word in text.split())
        return [Segment(source, key=key) for key, _, source in parts]

    traced = trace(segments(old), segments(new))
    assert [traced.get(index) for index in range(len(forerunners))] == forerunners


def test_a_new_version_keeps_the_work_and_marks_what_changed(team):
    person = team.translator
    first = "<p>Stop. Wait.</p><p>Open the red valve.</p><p>Call us.</p><p>Goodbye</p>"
    second = "<h1>Safety</h1><p>Call us.</p><p>Stop. Wait.</p><p>Open the blue valve.</p>"
    project, document = team.project("de", "fr", v1_html=first)
    person.call("POST", f"/projects/-/documents/{document}/segments/0/join", json={"next": 1})
    for position, target in [(5, "Halt und warten."), (2, "Rotes Ventil auf."), (4, "Tschüs")]:
        person.do(document, position, "confirm", target)
    team.reviewer.do(document, 5, "approve")
    person.do(document, 3, "save", "Ruf an")

    before = person.segments(document)
    preview = send_version(person, document, "v2.html", second, preview=True).json()
    assert person.segments(document) == before
    assert send_version(person, document, "v2.html", second).json() == preview
    assert [preview[kind] for kind in ("unchanged", "changed", "added", "removed")] == [2, 1, 1, 1]
    assert person.column(document, "state", "target", "former_source") == [
        ("new", None, ""),
        ("draft", "Ruf an", None),
        ("approved", "Halt und warten.", None),
        ("draft", "Rotes Ventil auf.", "Open the red valve."),
    ]
    changed = person.column(document, "position")[-1]
    assert [it["action"] for it in person.history(document, changed)] == ["confirm", "version"]

    person.do(document, changed, "confirm", "Blaues Ventil auf.")
    assert {"Rotes Ventil auf.", "Tschüs"} < set(person.learned())
    download = person.send("GET", f"/projects/-/documents/{document}/download").text
    assert (
        download == "<h1>Safety</h1><p>Ruf an</p><p>Halt und warten.</p><p>Blaues Ventil auf.</p>"
    )
    documents = person.call("GET", f"/projects/{project}")["documents"]
    assert [(it["name"], it["version"]) for it in documents] == [("v2.html", 2)] * 2


def test_a_bilingual_files_translations_replace_only_its_own(team):
    def po(*targets):
        return "\n".join(f'msgid "{n}"\nmsgstr "{target}"\n' for n, target in enumerate(targets))

    _, document = team.project(a_po=po("alt", "alt", "alt", ""))
    team.translator.do(document, 0, "confirm", "unser")
    send_version(team.translator, document, "a.po", po("neu", "neu", "", "neu"))
    assert team.translator.column(document, "state", "target") == [
        ("confirmed", "unser"),
        *[("imported", target) for target in ("neu", "alt", "neu")],
    ]


@pytest.mark.parametrize(("name", "content"), [("b.txt", "Other"), ("a.txt", " "), ("a.docx", "x")])
def test_a_refused_version_changes_nothing(team, name, content):
    _, document, _ = team.project(a_txt="One", b_txt="Two")
    before = team.manager.segments(document)
    assert send_version(team.manager, document, name, content).status_code == 422
    assert team.manager.segments(document) == before
