"""A file has no more rights than its sender, and a workspace no more than its share."""

import json

from tests.editor.team import Team

GERMAN = {"target_lang": "de"}


def backup(person):
    return [
        json.loads(line)
        for line in person.send("GET", "/export", {"format": "jsonl"}).text.splitlines()
    ]


def send(person, lines, name="a.jsonl"):
    content = "\n".join(map(json.dumps, lines)) if isinstance(lines, list) else lines
    return person.call(
        "POST", "/import", files={"file": (name, content)}, data=GERMAN | {"overwrite": True}
    )


def test_an_import_has_its_senders_rights(store):
    team = Team(store)
    _, document = team.project(a_txt="Open\nClose")
    team.translator.do(document, 0, "confirm", "Auf")
    team.reviewer.do(document, 1, "approve", "Zu")
    team.manager.call("PUT", "/style-guide", json={"text": "Be brief.", **GERMAN})
    forged = json.loads(json.dumps(backup(team.translator)).replace("Be brief.", "Be long."))
    for line in forged:
        if "source" in line:
            line["reviewer"] = "Manager C"

    for person in team.translator, team.reviewer:
        assert send(person, forged)["reasons"]["only a manager may set a style guide"] == 1
        assert [it.get("reviewer") for it in person.postedits()] == ["Reviewer B", None]
        assert person.call("GET", "/style-guide", GERMAN)["text"] == "Be brief."
    send(team.manager, forged)
    assert team.manager.column(document, "state") == ["approved"] * 2


def test_and_the_limits_of_the_routes(store):
    person = Team(store).translator
    person.teach("Open", "Auf", **GERMAN)
    lines = [
        line | {"target": "x" * 20_001} if "source" in line else line for line in backup(person)
    ]
    assert send(person, lines)["reasons"] == {"over 20,000 characters": 1}


def test_an_export_that_comes_back_changed_is_no_longer_approved(store):
    team = Team(store)
    team.reviewer.do(team.project(a_txt="Open")[1], 0, "approve", "Auf")
    send(
        team.translator,
        team.translator.send("GET", "/export").text.replace(">Auf<", ">Zu<"),
        "a.tmx",
    )
    assert [(it["target"], it.get("reviewer")) for it in team.translator.postedits()] == [
        ("Zu", None)
    ]


def test_a_glossary_of_two_columns_erases_no_note(store):
    person = Team(store).translator
    term = {"source": "file", "target": "Datei", "variants": ["Dokument"], "note": "Not Akte."}
    person.call("POST", "/glossary", json=term | GERMAN)
    person.call(
        "POST",
        "/import",
        files={"file": ("a.csv", "en,de\nfile,Datei\n")},
        data=GERMAN | {"glossary": True},
    )
    assert person.call("GET", "/glossary")["items"][0].items() >= term.items()


def test_the_keys_of_one_workspace_leave_room_for_another(connect, key):
    client = connect(max_requests=8, max_requests_per_key=2)
    quota = client.app.state.traffic.requests_by_workspace
    with quota.place("ours"), quota.place("ours"), quota.place("ours"), quota.place("ours"):
        refused = client.get("/postedits", headers=key("ours"))
        assert (refused.status_code, "this workspace has 4" in refused.text) == (429, True)
        assert client.get("/postedits", headers=key("theirs")).status_code == 200
