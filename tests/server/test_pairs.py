"""Several language pairs on one server, and what each workspace says of them."""

import shutil

import pytest

from tests.neural.llm.mock import MockLLM

EN_FR = {"source_lang": "en", "target_lang": "fr"}


def listed(client, field, **options):
    return {pair["id"]: pair[field] for pair in client.get("/pairs", **options).json()}


def test_a_manager_adds_a_pair_that_every_replica_then_serves(connect, key):
    one, other = connect(), connect()
    manager, translator = key("acme", "admin"), key("acme")
    assert one.post("/pairs", json=EN_FR, headers=translator).status_code == 403
    sent = {"source_lang": "EN", "target_lang": "fr_ca"}
    for _ in range(2):
        assert one.post("/pairs", json=sent, headers=manager).json()["id"] == "en:fr-CA"
    other.headers.update(translator)
    assert listed(other, "loaded") == {"en:de": True, "en:fr-CA": False}
    other.post("/postedit", json={"source": "door", "target": "porte", **EN_FR})
    assert other.post("/translate", json={"text": "door", **EN_FR}).json()["translation"] == "porte"
    # A client that has never had to name its languages goes on as before.
    assert other.post("/translate", json={"text": "door"}).json()["translation"] == "door"

    for refused, headers in ("en:de", manager), ("en:fr-CA", key("rival", "admin")):
        assert one.delete(f"/pairs/{refused}", headers=headers).status_code == 404
    assert one.delete("/pairs/en:fr-CA", headers=manager).status_code == 200
    assert other.post("/translate", json={"text": "door", **EN_FR}).status_code == 422
    assert other.get("/postedits").json()["total"] == 1


@pytest.mark.parametrize(
    ("source", "target", "said"),
    [
        ("EN", "de", "served already, as en to de"),
        ("en", "French", "not a language code"),
        ("en", "xx", "not a language code"),
        ("en", "", "not a language code"),
        ("en", "fr-../..", "not a language code"),
        ("fr", "FR", "both fr"),
    ],
)
def test_a_pair_that_cannot_be_added(client, source, target, said):
    answer = client.post("/pairs", json={"source_lang": source, "target_lang": target})
    assert (answer.status_code, said in answer.json()["detail"]) == (422, True)


def test_only_a_manager_edits_the_style_guide_and_only_the_workspace_s(client, key):
    def put(text, headers):
        return client.put("/style-guide", json={"text": text}, headers=headers).status_code

    def get(headers):
        return client.get("/style-guide", headers=headers).json()["text"]

    manager, translator, rival = key("acme", "admin"), key("acme"), key("rival")
    assert (put("Be long.", translator), put(" Be brief.\n", manager)) == (403, 200)
    assert (put("x" * 4001, manager), put("\0", manager)) == (422, 422)
    assert (get(translator), get(rival)) == ("Be brief.", "")
    assert (put("", manager), get(translator)) == (200, "")


def test_the_command_loads_a_pair_only_when_it_is_used(serve, tmp_path, model_folder):
    shutil.copytree(model_folder, tmp_path / "damaged")
    (tmp_path / "damaged/lm.klm").write_bytes(b"")
    (tmp_path / "redraft.toml").write_text('[pairs."en:de"]\nmodel = "damaged"')
    with MockLLM("Ferme la porte.") as llm:
        pairs = "--config", "redraft.toml", "--pair", "en:fr", "--pair", "de:en,en:es"
        options = "--neural", "none", "--llm", llm.url, "--llm-model", "mock"
        server = serve(*options, model=pairs, environment={"REDRAFT_LLM_KEY": "sesame"})
        for path in ("/models", "/editor/session", "/libretranslate/languages"):
            assert server.http.get(path).status_code == 200
        server.http.put("/style-guide", json={"text": "Be brief.", **EN_FR})
        assert list(listed(server.http, "loaded").values()) == [False] * 4

        assert (
            server.translate("Close the door.", before=["Come in."], **EN_FR) == "Ferme la porte."
        )
        assert [id for id, loaded in listed(server.http, "loaded").items() if loaded] == ["en:fr"]
    assert llm.headers[0]["authorization"] == "Bearer sesame"
    assert all(text in llm.prompts[0] for text in ("Be brief.", "Come in."))
    assert llm.url not in server.http.get("/pairs").text

    answer = server.http.post("/translate", json={"text": "a", "target_lang": "de"})
    assert (answer.status_code, "damaged" in answer.text) == (503, False)
    assert "lm.klm is damaged" in server.log()


def test_no_workspace_changes_the_pairs_of_another(connect, key):
    client, ours, theirs = connect(), key("ours", "admin"), key("theirs", "admin")

    def add(headers, source, target):
        pair = {"source_lang": source, "target_lang": target}
        return client.post("/pairs", json=pair, headers=headers).raise_for_status()

    def chosen(headers, target):
        new = {"name": "A", "source_lang": "en", "assignments": [{"target_lang": target}]}
        answer = client.post("/projects", json=new, headers=headers)
        return answer.is_success and answer.json()["assignments"][0]["target_lang"]

    add(ours, "en", "pt-BR")
    for pair in ("ja", "es"), ("en", "pt-PT"), ("en", "fr"), ("en", "fr-CA"), ("en", "de-CH"):
        add(theirs, *pair)
    assert [it["id"] for it in client.get("/pairs", headers=ours).json()] == ["en:de", "en:pt-BR"]
    assert [chosen(ours, it) for it in ("pt", "fr", "de-CH")] == ["pt-BR", False, "de"]
    wanted = ["pt-PT", "fr", "fr-CA", "de", "de-CH"]
    assert [chosen(theirs, it) for it in wanted] == wanted
    add(ours, "en", "fr")
    client.delete("/pairs/en:fr", headers=theirs).raise_for_status()
    assert chosen(ours, "fr") == "fr"
