"""Filling repetitions, and exact matches in and out of context."""

PO = """msgid "Open"
msgstr "Auf"

msgctxt "state"
msgid "Open"
msgstr ""
"""
PLURALS = """msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);"

msgid "%d file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] ""
msgstr[2] ""
"""


def test_confirming_fills_the_repetitions_in_the_project_but_for_exceptions(team):
    person = team.translator
    project, first, second, keyed = team.project(
        "de", "fr", a_txt="Open\nWait\nOpen\nOpen", b_txt="Open", c_po=PO
    )
    _, elsewhere = team.project(d_txt="Open")
    assert person.call("GET", f"/projects/-/documents/{first}")["repeated"] == [0, 2, 3]
    person.call(
        "PUT", f"/projects/-/documents/{first}/segments/3/exception", json={"exception": True}
    )
    person.do(first, 0, "confirm", "Öffnen", mt="Open", seconds=4)
    person.do(first, 3, "confirm", "Offen", mt="Open")
    assert person.do(second, 0, "confirm", "Aufmachen", mt="Öffnen")["replaced"] == 2

    assert person.column(first, "target") == ["Aufmachen", None, "Aufmachen", "Offen"]
    assert person.column(first, "state") == ["confirmed", "new", "confirmed", "confirmed"]
    assert person.column(keyed, "target") == ["Auf", None]
    assert person.column(elsewhere, "target") == [None]
    documents = person.call("GET", f"/projects/{project}")["documents"]
    assert [it["progress"]["done"] for it in documents if it["target_lang"] == "fr"] == [0, 0, 0]
    assert sorted(person.learned()) == ["Aufmachen"] * 3 + ["Offen"]
    total = person.call("GET", "/editor/statistics")["total"]
    assert (total["segments"], total["seconds"]) == (3, 4)


def test_review_reaches_the_repetitions_and_a_translator_does_not_undo_it(team):
    translator, reviewer = team.translator, team.reviewer
    _, document = team.project(a_txt="Open\nOpen\nOpen")
    translator.do(document, 0, "confirm", "Auf")
    reviewer.do(document, 1, "reject", comment="Too short.")
    assert (reviewer.column(document, "state"), reviewer.learned()) == (["rejected"] * 3, [])
    translator.do(document, 0, "confirm", "Aufmachen")
    reviewer.do(document, 1, "approve", "Öffnen")
    translator.do(document, 2, "confirm", "Auf")
    assert reviewer.column(document, "state", "target") == [
        *[("approved", "Öffnen")] * 2,
        ("confirmed", "Auf"),
    ]


def test_a_filled_draft_stays_in_the_history_and_only_its_filler_may_miss_it(team):
    _, document = team.project(a_txt="Open\nOpen")
    team.reviewer.do(document, 1, "save", "Offen")
    team.translator.do(document, 0, "confirm", "Auf")
    assert [entry["after"] for entry in team.reviewer.history(document, 1)] == ["Offen", "Auf"]
    assert team.reviewer.change(document, 1, "save", "Offen!", "Offen").status_code == 409
    assert team.translator.change(document, 1, "save", "Zu", "Offen").status_code == 200


def test_a_match_with_the_same_neighbours_wins_and_matches_are_confirmed_in_bulk(team):
    person = team.translator
    for text, target in [("Door\nOpen\nLock", "Offen"), ("File\nOpen\nSave", "Öffnen")]:
        person.do(team.project(a_txt=text)[1], 1, "confirm", target)
    _, document = team.project(b_txt="Door\nOpen\nLock\nOpen\nEnd\nOpen")
    person.do(document, 5, "save", "Mine")
    suggestions = [person.suggestion(document, position) for position in (1, 3)]
    assert [(it["text"], it["in_context"]) for it in suggestions] == [
        ("Offen", True),
        ("Öffnen", False),
    ]

    path = f"/projects/-/documents/{document}/exact-matches"
    assert person.call("GET", path) == {"exact": 2, "in_context": 1}
    assert person.call("POST", path, json={"in_context": True}) == {"count": 1}
    assert person.call("POST", path, json={}) == {"count": 1}
    assert person.column(document, "state", "target")[1::2] == [
        ("confirmed", "Offen"),
        ("confirmed", "Offen"),  # The nearest match is now in this very document.
        ("draft", "Mine"),
    ]


def test_a_match_with_the_same_key_wins_over_a_newer_one_without(team):
    person = team.translator
    person.do(team.project(a_po=PO)[1], 1, "confirm", "Offen")
    person.teach("Open", "Öffnen", target_lang="de", translator="Translator A")
    assert person.suggestion(team.project(b_po=PO)[1], 1)["text"] == "Offen"


def test_a_repeated_segment_is_one_match_and_leaves_room_for_others(team):
    person, gates = team.translator, "Open the gate now.\n" * 8
    _, document = team.project(a_txt=f"Open the gate today.\nOpen the door now.\n{gates}")
    person.do(document, 1, "confirm", "Öffne jetzt die Tür.")
    person.do(document, 2, "confirm", "Öffne jetzt das Tor.")
    found = person.call("GET", f"/editor/documents/{document}/segments/0/matches")
    targets = [match["postedit"]["target"] for match in found]
    assert targets == ["Öffne jetzt das Tor.", "Öffne jetzt die Tür."]


def test_plural_forms_of_one_source_neither_fill_nor_match_each_other(team):
    person = team.translator
    _, alone = team.project(a_po=PLURALS)
    assert person.call("GET", f"/projects/-/documents/{alone}")["repeated"] == []
    _, first, second = team.project(a_po=PLURALS, b_po=PLURALS)
    person.do(first, 1, "confirm", "%d pliki")
    assert person.column(second, "target") == [None, "%d pliki", None]
    assert person.call("POST", f"/projects/-/documents/{first}/exact-matches", json={}) == {
        "count": 0
    }
    person.do(first, 2, "confirm", "%d plików")
    assert person.column(first, "target") == [None, "%d pliki", "%d plików"]
