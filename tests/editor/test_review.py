"""Approving and sending back, history, what the engine learns of it, and whose effort it was."""

import pytest

GATE = "Open the gate."


def story(person, document, position=0):
    names = "person", "action", "before", "after"
    return [tuple(entry[name] for name in names) for entry in person.history(document, position)]


def test_a_segment_is_sent_back_mended_and_approved(team):
    translator, reviewer = team.translator, team.reviewer
    _, document = team.project(a_txt=GATE)
    for typed in ("Öff", "Öffne das"):
        translator.do(document, 0, "save", typed, translator="Someone else")
    translator.do(document, 0, "confirm", "Öffne das Tor.")
    for action in ("approve", "reject"):
        refused = translator.change(document, 0, action, "Auf.", "Öffne das Tor.", comment="No")
        assert refused.status_code == 403
    assert reviewer.change(document, 0, "reject", "Öffne das Tor.").status_code == 422

    for _ in range(2):  # As after a lost answer.
        sent_back = reviewer.do(document, 0, "reject", comment="Be formal.")
    assert (sent_back["state"], sent_back["comments"], reviewer.learned()) == ("rejected", 1, [])
    assert translator.do(document, 0, "save", "Öffnen Sie")["state"] == "rejected"
    assert translator.do(document, 0, "confirm", "Öffnen Sie das Tor.")["state"] == "confirmed"
    approved = reviewer.do(document, 0, "approve", "Öffnen Sie die Pforte.")
    assert (approved["state"], approved["overruled"]) == ("approved", "Öffnen Sie das Tor.")
    assert approved["comments"] == 0
    assert translator.do(document, 0, "confirm", rating=3)["state"] == "approved"
    translator.call("PUT", "/editor/postedits", json={"id": approved["postedit"], "seen": []})
    assert translator.column(document, "state") == ["approved"]
    assert story(translator, document) == [
        ("Translator A", "confirm", None, "Öffne das Tor."),
        ("Reviewer B", "reject", "Öffne das Tor.", "Öffne das Tor."),
        ("Translator A", "confirm", "Öffne das Tor.", "Öffnen Sie das Tor."),
        ("Reviewer B", "approve", "Öffnen Sie das Tor.", "Öffnen Sie die Pforte."),
    ]
    assert translator.do(document, 0, "confirm", "Auf.")["state"] == "confirmed"


def test_comments_are_counted_until_resolved_and_outlast_a_join(team):
    _, document = team.project(a_txt="One here. Two there.")
    path, person = f"/projects/-/documents/{document}/segments", team.translator
    for position, text in [(0, "Which one?"), (1, "Where?"), (1, "And when?")]:
        person.call("POST", f"{path}/{position}/history", json={"comment": text})
    person.call("PUT", f"{path}/1/history/0", json={"resolved": True})
    assert person.column(document, "comments") == [1, 1]
    [joined] = person.call("POST", f"{path}/0/join", json={"next": 1})
    assert joined["comments"] == 2
    comments = [entry["comment"] for entry in person.history(document, joined["position"])]
    assert comments == ["Which one?", "Where?", "And when?"]


def test_the_wording_that_a_reviewer_replaced_is_not_recalled(team):
    translator = team.translator
    (_, reviewed), (_, other) = team.project(a_txt=GATE), team.project(b_txt=f"{GATE}\nWait.")
    translator.do(reviewed, 0, "confirm", "Öffne das Tor.")
    team.reviewer.do(reviewed, 0, "approve", "Öffne die Pforte.")
    translator.do(other, 0, "confirm", "Öffne das Tor.")  # Newer, nearer, and in context.
    assert translator.suggestion(other, 0)["text"] == "Öffne die Pforte."


@pytest.mark.parametrize(("action", "word"), [("approve", "Pforte"), ("confirm", "Schranke")])
def test_a_reviewers_word_holds_in_new_sentences_against_a_translators_later_one(
    team, action, word
):
    translator = team.translator
    _, document = team.project(a_txt="Open the gate.\nPaint the gate.\nWhere is your gate today?")
    translator.teach("gate", "Schranke", target_lang="de")
    translator.do(document, 0, "confirm", "Öffne die Schranke.")
    team.reviewer.do(document, 0, action, "Öffne die Pforte.", mt="Öffne die Schranke.")
    translator.do(document, 1, "confirm", "Streiche die Schranke.", mt="Paint die Schranke.")
    assert word in translator.suggestion(document, 2)["text"]


def test_effort_stays_with_whoever_spent_it(team):
    _, document = team.project(a_txt=GATE)
    work = {"mt": "Öffne die Tor.", "seconds": 20, "keystrokes": 8}
    team.translator.do(document, 0, "confirm", "Öffne das Tor.", **work)
    team.manager.do(document, 0, "confirm", rating=2, seconds=21, keystrokes=8)
    for _ in range(2):
        team.reviewer.do(document, 0, "approve", "Öffne die Pforte.", seconds=26, keystrokes=19)

    [learned] = team.manager.postedits()
    assert (learned["translator"], learned["target"]) == ("Translator A", "Öffne die Pforte.")
    assert {name: learned[name] for name in work} == work
    assert learned["reviewer"] == "Reviewer B"
    found = team.manager.call("GET", "/editor/statistics")
    assert [
        (group["name"], *(group["effort"][name] for name in ("segments", "seconds", "edit_rate")))
        for group in found["translators"] + found["reviewers"]
    ] == [("Translator A", 1, 20, 1 / 4), ("Manager C", 0, 1, None), ("Reviewer B", 1, 5, 2 / 4)]


def test_approving_in_bulk_takes_only_finished_texts_that_were_seen(team):
    _, document = team.project(a_txt="One.\nTwo.\nThree.")
    for position, action in enumerate(["confirm", "confirm", "save"]):
        team.translator.do(document, position, action, "Ja.")
    path, seen = f"/projects/-/documents/{document}/approvals", {0: "Ja.", 1: "Nein.", 2: "Ja."}
    assert team.translator.send("POST", path, json={"seen": seen}).status_code == 403
    assert team.reviewer.call("POST", path, json={"seen": seen}) == {"count": 1}
    assert team.reviewer.column(document, "state") == ["approved", "confirmed", "draft"]


def test_undoing_a_translators_replacement_brings_the_approval_back(team):
    translator = team.translator
    project, document = team.project(a_txt=f"{GATE}\nShut the gate.")
    translator.do(document, 0, "confirm", "Öffne das Tor.")
    translator.do(document, 1, "confirm", "Schließe die Pforte.")
    team.reviewer.do(document, 0, "approve", "Öffne die Pforte.")
    before = translator.column(document, "target", "state", "overruled")

    path, wanted = f"/editor/projects/{project}/replacements", {"find": "Pforte", "replace": "Luke"}
    seen = translator.call("POST", f"{path}/preview", json=wanted)["seen"]
    replaced = translator.call("POST", path, json=wanted | {"seen": seen})
    assert translator.column(document, "state") == ["confirmed", "confirmed"]
    translator.call("DELETE", f"/editor/rewrites/{replaced['id']}")
    assert translator.column(document, "target", "state", "overruled") == before
    assert {it.get("reviewer") for it in translator.postedits()} == {"Reviewer B", None}
