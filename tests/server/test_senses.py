"""Terms as termbases have them, from the file to the draft and back."""

import pytest

from tests.server.test_terms import add, listed

FIELDS = "source", "target", "domain", "sense", "synonyms", "gender", "part_of_speech", "note"
TERMBASE = """<martif><text><body>
<termEntry><descrip type="subjectField">medicine</descrip>
  <descrip type="definition">Tubing</descrip>
  <langSet xml:lang="en">
    <tig><term>line</term><termNote type="partOfSpeech">noun</termNote></tig>
    <tig><term>tube</term></tig></langSet>
  <langSet xml:lang="de">
    <tig><term>Schlauch</term><termNote type="grammaticalGender">masculine</termNote></tig>
    <tig><term>Zeile</term><termNote type="usageStatus">deprecated</termNote></tig></langSet>
</termEntry>
<termEntry><langSet xml:lang="en"><tig><term>line</term></tig></langSet>
  <langSet xml:lang="de"><tig><term>Zeile</term></tig></langSet></termEntry>
<termEntry><langSet xml:lang="en"><tig><term>line</term></tig></langSet>
  <langSet xml:lang="de"><tig><term>Linie</term></tig></langSet></termEntry>
</body></text></martif>"""
SENSES = [
    ("line", "Linie", "", 2, [], "", "", ""),
    ("line", "Schlauch", "medicine", 1, ["tube"], "Masc", "NOUN", "Tubing"),
    ("line", "Zeile", "", 1, [], "", "", ""),
]


def bring(client, name, text):
    answer = client.post("/import", files={"file": (name, text)}, data={"glossary": "true"})
    return answer.raise_for_status().json()


def translate(client, draft, **body):
    return client.post(
        "/translate", json={"text": "Check the line.", "draft": draft, **body}
    ).json()


def test_each_concept_is_a_sense(client):
    bring(client, "a.tbx", TERMBASE)
    assert listed(client, *FIELDS) == SENSES
    assert bring(client, "a.tbx", TERMBASE)["learned"] == 0
    assert bring(client, "a.csv", "en,de\nline,Linie")["learned"] == 0


@pytest.mark.parametrize(
    "table",
    [
        "en,de,Subject,POS,Gender,Source synonyms,Definition\n"
        "line,Schlauch,medicine,Noun,m,tube,Tubing",
        "English;Synonyms;Genus;German;Genus;Fachgebiet;Wortart;Note\n"
        "line;tube;f;Schlauch;der;medicine;Substantiv;Tubing",
        "Term [de],Synonyms [en],Term [en],Domain,Note\n"
        "Schlauch (m.),tube,line (noun),medicine,Tubing",
    ],
)
def test_a_table_says_the_same(client, table):
    bring(client, "a.csv", table)
    assert listed(client, *FIELDS) == SENSES[1:2]


def test_rows_are_senses_if_anything_tells_them_apart(client):
    rows = "line,Zeile,Of text", "line,Linie,Drawn", "door,Tor,", "door,Tür,"
    bring(client, "a.csv", "\n".join(["en,de,Note", *rows]))
    assert listed(client, "target", "sense") == [("Linie", 2), ("Tür", 1), ("Zeile", 1)]


@pytest.mark.parametrize("format", ["tbx", "csv", "tsv", "jsonl"])
def test_an_export_keeps_all_of_a_term(client, format):
    bring(client, "a.tbx", TERMBASE)
    add(client, source="map", target="kort", gender="Com", enforced=False, sense=3, domain="=a")
    add(client, source="line", target="Strippe", forbidden=True, synonyms=["tube; thin"])
    before = client.get("/glossary").json()["items"]
    file = client.get("/export", params={"format": format, "glossary": format != "jsonl"}).content
    for term in before:
        client.delete(f"/glossary/{term['id']}").raise_for_status()
    bring(client, f"a.{format}", file)
    assert sorted(map(str, client.get("/glossary").json()["items"])) == sorted(map(str, before))


def test_a_new_term_replaces_the_sense_that_it_names_or_else_all_of_its_domain(client):
    bring(client, "a.tbx", TERMBASE)
    add(client, source="line", target="Strich", sense=2)
    assert listed(client, "target") == [("Schlauch",), ("Strich",), ("Zeile",)]
    add(client, source="line", target="Reihe")
    add(client, source="line", target="Leitung", domain="Medicine")
    assert listed(client, "target", "synonyms", "gender") == [
        ("Leitung", ["tube"], ""),
        ("Reihe", [], ""),
    ]
    add(client, source="line", target="Leitung", forbidden=True)
    assert listed(client, "target", "forbidden") == [("Leitung", True), ("Reihe", False)]


def test_the_editor_adds_a_sense_only_when_asked(client):
    add(client, source="line", target="Zeile")
    change = {"source": "line", "target": "Linie", "seen": []}
    assert client.put("/editor/terms", json=change).status_code == 409
    client.put("/editor/terms", json=change | {"new_sense": True}).raise_for_status()
    assert listed(client, "target", "sense") == [("Linie", 2), ("Zeile", 1)]


def test_any_sense_satisfies_and_that_of_the_domain_is_put_in(client):
    add(client, source="line", target="Leitung", domain="medicine")
    add(client, source="line", target="Zeile", domain="software")
    for draft in ("Prüfen Sie die Zeile.", "Prüfen Sie die Leitung."):
        answer = translate(client, draft)
        assert (answer["translation"], answer["hints"], answer.get("warnings")) == (draft, [], None)
    answer = translate(client, "Prüfen Sie die Linie.", domain="software")
    assert answer["translation"] == "Prüfen Sie die Zeile."
    answer = translate(client, "Prüfen Sie die Leitung.", domain="software")
    assert [(hint["old"], hint["new"]) for hint in answer["hints"]] == [("Leitung", "Zeile")]


def test_senses_in_doubt_are_hints(client):
    add(client, source="line", target="Leitung")
    add(client, source="line", target="Zeile", sense=2)
    answer = translate(client, "Prüfen Sie die Linie.")
    assert answer["translation"] == "Prüfen Sie die Linie."
    assert [(hint["old"], hint["new"]) for hint in answer["hints"]] == [
        ("Linie", "Leitung"),
        ("Linie", "Zeile"),
    ]
    assert "“Leitung” or “Zeile”" in answer["warnings"][0]


def test_a_term_that_only_suggests_is_a_hint_and_stays_one_through_an_import(client):
    add(client, source="line", target="Zeile", enforced=False)
    bring(client, "a.csv", "en,de,Note\nline,Zeile,Of text")
    answer = translate(client, "Prüfen Sie die Linie.")
    assert (answer["translation"], answer.get("warnings")) == ("Prüfen Sie die Linie.", None)
    assert answer["hints"] == [{"span": [15, 20], "old": "Linie", "new": "Zeile", "postedits": []}]
