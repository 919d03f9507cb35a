import pytest

from redraft.store.store import Store
from tests.engine.editing import preferences_of


def add(client, **term):
    return client.post("/glossary", json=term).raise_for_status().json()["id"]


def listed(client, *fields):
    items = client.get("/glossary").json()["items"]
    return sorted(tuple(item[name] for name in fields) for item in items)


def test_a_source_has_one_preferred_target_and_any_number_of_forbidden_ones(client):
    first = add(client, source="page", target="Blatt")
    add(client, source="page", target="Page", forbidden=True)
    add(client, source="page", target="Bogen", forbidden=True)
    add(client, target="Handy", forbidden=True)
    last = add(
        client, source="page", target="Seite", variants=[" Buchseite", "Seite"], note="Print"
    )
    assert first == last == "6ff3bae3f460d64e7398d01f519d733f"  # As in the first release.
    assert listed(client, "source", "target", "forbidden", "variants", "note") == [
        ("", "Handy", True, [], ""),
        ("page", "Bogen", True, [], ""),
        ("page", "Page", True, [], ""),
        ("page", "Seite", False, ["Buchseite"], "Print"),
    ]


def test_a_forbidden_term_is_not_enforced(client):
    add(client, source="file", target="Akte", forbidden=True)
    assert "Akte" not in client.post("/translate", json={"text": "the file"}).json()["translation"]


def test_case_matters_by_default_in_capitals_only(client):
    for source in ("ON", "on", "On", "I", "3D", "USB-C"):
        add(client, source=source, target="x")
    add(client, source="PDF", untranslatable=True, match_case=False)
    assert [s for s, case in listed(client, "source", "match_case") if case] == ["ON", "USB-C"]
    assert ("PDF", "PDF", True) in listed(client, "source", "target", "untranslatable")


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ({"target": "a"}, "source of a term cannot be empty"),
        ({"source": "a", "forbidden": True}, "target of a term cannot be empty"),
        ({"source": "a", "target": "b", "untranslatable": True}, "leave its target empty"),
        ({"source": "a", "forbidden": True, "untranslatable": True}, "not both"),
        ({"target": "a", "forbidden": True, "variants": ["b"]}, "has no variants"),
        ({"source": "a", "target": "b", "variants": ["\0"]}, "a variant holds U+0000"),
    ],
)
def test_a_term_that_contradicts_itself_is_refused(client, term, message):
    answer = client.post("/glossary", json=term)
    assert answer.status_code == 422
    assert message in answer.json()["detail"]


def test_a_preference_holds_for_one_workspace_and_pair_on_every_replica(connect):
    one, other = (connect([("en", "de"), ("en", "fr")]) for _ in range(2))

    def put(target, **body):
        return one.put("/preferences", json={"target_lang": target, **body})

    def address(query):
        return other.get(f"/preferences?{query}").json()["address"]

    assert put("de", address="informal").json() == {"address": "informal"}
    assert put("de").json() == {"address": "informal"}
    assert put("de", address="rude").status_code == 422
    put("fr", address="formal")
    assert [address("target_lang=fr"), address("target_lang=de&workspace=b")] == ["formal", None]
    put("fr", address=None)
    assert [address("target_lang=fr"), address("target_lang=de")] == [None, "informal"]


def test_a_backup_holds_terms_and_preferences(client):
    from redraft.engine import Engine, Model
    from redraft.engine.exchange.importing import ImportOptions, import_files
    from redraft.formats.file import File

    add(client, source="ON", target="EIN", variants=["AN"], note="Switch", match_case=False)
    add(client, target="Handy", forbidden=True)
    client.put("/preferences", json={"address": "informal"})
    engine = Engine(Model.empty("en", "de"), Store())
    backup = File("a.jsonl", client.get("/export?format=jsonl").content)
    import_files(engine, [backup], ImportOptions())
    assert list(engine.store.iter_terms()) == list(client.app.state.service.store.iter_terms())
    assert preferences_of(engine) == {"address": "informal"}


def test_search_takes_words_in_any_order_and_reads_variants_and_notes(client):
    add(client, source="red file", target="rote Datei", variants=["Übersicht"], note="Not Akte.")
    queries = {"datei ROTE": 1, "übersicht": 1, "akte": 1, "red Tür": 0}
    found = {it: client.get("/glossary", params={"query": it}).json()["total"] for it in queries}
    assert found == queries
