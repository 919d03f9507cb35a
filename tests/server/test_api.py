import re

import pytest

from redraft.server.schemas import SEGMENT_LIMIT, TEXT_LIMIT

PAIR = {"source": "Open the door.", "target": "Öffne die Tür."}
JSON = {"Content-Type": "application/json"}


def translate(client, text=PAIR["source"], **options):
    return client.post("/translate", json={"text": text, **options}).json()["translation"]


def test_learning_replacing_and_forgetting(client):
    before = translate(client)
    assert client.post("/postedit", json={**PAIR, "id": "ch 1/2?"}).json() == {"id": "ch 1/2?"}
    assert translate(client) == "Öffne die Tür."
    client.post("/postedit", json={**PAIR, "target": "Mach die Tür auf.", "id": "ch 1/2?"})
    assert translate(client) == "Mach die Tür auf."
    assert client.get("/postedits").json()["total"] == 1
    assert client.delete("/postedit/ch%201%2F2%3F").status_code == 200
    assert translate(client) == before
    assert client.delete("/postedit/ch%201%2F2%3F").status_code == 404


def test_a_postedit_is_listed_with_all_that_was_sent(client):
    sent = {
        **PAIR,
        "document": "d",
        "translator": "t",
        "domain": "x",
        "workspace": "w",
        "msgctxt": "c",
    }
    sent |= {"mt": "Tür auf.", "draft": "Auf.", "seconds": 2.5, "keystrokes": 9, "rating": 3}
    id = client.post("/postedit", json=sent).json()["id"]
    [item] = client.get("/postedits", params={"workspace": "w", "query": "TÜR"}).json()["items"]
    assert item.pop("created").endswith("Z")
    assert item == {**sent, "id": id, "source_lang": "en", "target_lang": "de"}
    assert client.get("/postedits").json() == {"items": [], "total": 0}
    assert client.request("DELETE", f"/postedit/{id}", json={"workspace": "w"}).status_code == 200


def test_paging(client):
    for number in range(5):
        client.post("/postedit", json={**PAIR, "id": number, "document": number % 2})
    page = client.get("/postedits?document=0&offset=1&limit=1").json()
    assert ([item["id"] for item in page["items"]], page["total"]) == (["2"], 3)


def test_explain_names_the_supporting_postedit(client):
    client.post("/postedit", json={"source": "door", "target": "Tür", "id": "1"})
    answer = client.post("/translate", json={"text": "red door", "explain": True}).json()
    assert answer["translation"] == "red Tür"
    assert {"source": [4, 8], "target": [4, 7]} in answer["alignment"]
    [rule] = [rule for rule in answer["rules"] if "door" in rule["source"]]
    assert (rule["postedits"], rule["target_spans"]) == (["1"], [[4, 7]])
    assert rule["features"]


def test_glossary(client):
    id = client.post("/glossary", json={"source": "door", "target": "Pforte"}).json()["id"]
    assert "Pforte" in translate(client)
    assert [item["id"] for item in client.get("/glossary?query=pfo").json()["items"]] == [id]
    assert client.delete(f"/glossary/{id}").status_code == 200
    assert "Pforte" not in translate(client)
    assert client.get("/glossary").json()["total"] == 0


@pytest.mark.parametrize("kind", [None, "application/x-www-form-urlencoded", "text/plain"])
def test_json_needs_no_content_type(client, kind):
    headers = {"Content-Type": kind} if kind else {}
    answer = client.post("/translate", content=b'{"text": "a+b%20"}', headers=headers)
    assert answer.json()["translation"] == "a+b%20"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (b"", "the body is required"),
        (b"source=a&target=b", "not valid JSON"),
        (b"[]", "must be a JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        ('{"source": "a", "target": "ü"}'.encode("latin-1"), "not UTF-8"),
        (b'{"source": "a"}', "target is required"),
        (b'{"source": "a", "target": " "}', "empty"),
        (b'{"source": "a", "target": "b", "documnet": "x"}', "did you mean document?"),
        (b'{"source": "a", "target": "b", "\\ud800": 1}', "string"),
        (b'{"source": "a", "target": "b\\u0000"}', "U+0000"),
        (b'{"source": "a", "target": "b\\ud83d"}', "target"),
        (b'{"source": "a", "target": "b", "seconds": NaN}', "seconds"),
        (b'{"source": "a", "target": "b", "keystrokes": 1e30}', "keystrokes"),
        (b'{"source": "a", "target": "b", "target_lang": "fr"}', "this server has: en to de"),
        (b'{"source": "a", "target": "%b"}' % (b"b" * (SEGMENT_LIMIT + 1)), str(SEGMENT_LIMIT)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_postedit_is_told_what_to_change(client, store, body, said):
    answer = client.post("/postedit", content=body, headers=JSON)
    assert answer.status_code == 422
    assert said in answer.json()["detail"]
    assert store.latest() == 0


def test_nothing_is_dropped_in_silence(client):
    assert client.post("/postedit?document=a", json=PAIR).status_code == 422
    assert client.post("/postedit?workspace=a", json={**PAIR, "workspace": "b"}).status_code == 422
    assert client.get("/postedits?worksapce=a").status_code == 422
    assert client.post("/translate", json={"text": "a" * (TEXT_LIMIT + 1)}).status_code == 422


def test_a_wrong_route_points_to_the_docs(client):
    answer = client.get("/translate")
    assert answer.status_code == 405
    assert answer.json() == {"detail": "there is no route GET /translate: see /docs"}


def test_the_model_is_chosen_by_language_pair(connect):
    client = connect([("en", "de"), ("en", "pt-PT"), ("en", "pt-BR")])
    for target in ("de", "pt-PT", "pt-BR"):
        client.post("/postedit", json={"source": "door", "target": target, "target_lang": target})
    assert translate(client, "door", source_lang="EN-us", target_lang="de_AT") == "de"
    assert translate(client, "door", target_lang="pt-PT") == "pt-PT"
    assert translate(client, "door", target_lang="pt-br") == "pt-BR"
    ambiguous = client.post("/translate", json={"text": "a", "target_lang": "pt"})
    assert ambiguous.json()["detail"].endswith("among: en to pt-PT, en to pt-BR")
    assert client.get("/postedits?target_lang=de").json()["total"] == 1
    assert [model["target_lang"] for model in client.get("/models").json()] == [
        "de",
        "pt-PT",
        "pt-BR",
    ]


def test_metrics_count_routes_and_hold_no_text(client):
    client.delete("/postedit/confidential")
    client.request("CONFIDENTIAL", "/confidential")
    client.get("/MTRestService/TranslateJson?input=confidential")
    metrics = client.get("/metrics").text
    assert 'total{method="DELETE",route="/postedit/{id:path}",status="404"} 1.0' in metrics
    assert 'total{method="GET",route="/mtrestservice/translatejson",status="200"} 1.0' in metrics
    assert "confidential" not in metrics.lower()


def test_the_docs_load_nothing_from_another_host(client):
    links = re.findall(r'(?:src|href)="(.*?)"', client.get("/docs").text)
    assert links
    assert all(link.startswith("/") and client.get(link).status_code == 200 for link in links)


def test_a_translation_is_scored_and_checked(client):
    body = {"text": "Do not open the door.", "draft": "Öffne die Tür."}
    answer = client.post("/translate", json=body).json()
    assert 0 < answer["expected_edit_rate"] <= 1
    assert answer["warnings"] == [it["message"] for it in answer["findings"]] != []
    assert "doubtful" not in answer
    assert client.post("/translate", json=body | {"explain": True}).json()["doubtful"]


def test_anyone_s_translation_is_checked(client):
    def checks(source, target):
        answer = client.post("/check", json={"source": source, "target": target}).json()
        return [it["check"] for it in answer["findings"] if it["check"] != "spelling"]

    client.post("/glossary", json={"source": "door", "target": "Tür"})
    assert checks(*PAIR.values()) == []
    assert checks("Do not open door 2.", "Öffne Tor 3.") == ["numbers"] * 2 + ["terms", "negation"]
    assert client.post("/check", json={"source": "Open."}).status_code == 422


def test_a_browser_may_keep_the_editors_scripts_but_not_its_page(client):
    page = client.get("/")
    [script] = re.findall(r'src="(static/\w+/scripts/main.js)"', page.text)
    assert page.headers["cache-control"] == "no-store"
    assert "immutable" in client.get(f"/{script}").raise_for_status().headers["cache-control"]


def test_a_search_finds_words_in_any_order_and_across_a_tag(client):
    client.post("/postedit", json={"source": 'Press <g id="1">Start</g> now', "target": "Los"})
    queries = {"press start": 1, "now press": 1, "press stop": 0}
    found = {it: client.get("/postedits", params={"query": it}).json()["total"] for it in queries}
    assert found == queries


def test_refusals_that_the_editor_shows_are_in_a_users_words(client, key):
    team = [{"target_lang": "de"}]
    unnamed = client.post("/projects", json={"name": "", "source_lang": "en", "assignments": team})
    assert unnamed.json()["detail"] == "name cannot be empty"
    refused = client.put("/style-guide", json={"text": "Be brief."}, headers=key("acme"))
    assert refused.json()["detail"].startswith("only a manager can do this")
