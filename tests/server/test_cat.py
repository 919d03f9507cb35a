"""ModernMT and LibreTranslate through their real clients; the rest as their connectors send it."""

import gzip
import io

import pytest
from libretranslatepy import LibreTranslateAPI
from modernmt import ModernMT
from modernmt.modernmt import ModernMTException

from redraft.store.keys import Keys
from redraft.store.store import Store
from tests.server.process import Server

TMX = """<tmx version="1.4"><header srclang="en-US"/><body><tu>
<tuv xml:lang="en-US"><seg>Good morning</seg></tuv><tuv xml:lang="de-DE"><seg>Grüß Gott</seg></tuv>
</tu></body></tmx>""".encode()
EN_DE = {"source": "en", "target": "de"}
OPUS_EN_DE = {"tokenCode": "0", "srcLangCode": "en", "trgLangCode": "de"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("cat")) as server:
        yield server


@pytest.fixture
def secret(server, request):
    """A key to a workspace of this test's own."""
    store = Store(server.folder / "redraft.db")
    yield Keys(store.database).create(request.node.name)
    store.close()


def modernmt(server, secret):
    client = ModernMT(secret)
    client._ModernMT__base_url = f"{server.url}/modernmt"
    return client


@pytest.fixture
def mmt(server, secret):
    return modernmt(server, secret)


def test_modernmt_translates_teaches_and_sees_the_change(mmt):
    assert mmt.list_supported_languages() == ["de", "en"]
    assert mmt.translate("en", "de", "red door").translation == "red door"
    memory = mmt.memories.create("Manuals")
    job = mmt.memories.add(memory.id, "en", "de", "door", "Tür", tuid="7")
    assert vars(mmt.memories.get_import_status(job.id)) == {**vars(job), "size": 1, "progress": 1}
    assert mmt.translate("en", "de", "red door").translation == "red Tür"
    mmt.memories.replace(memory.id, "7", "en", "de", "door", "Tor")
    results = mmt.translate("en-US", "de-DE", ["door", "red door"], options={"alt_translations": 3})
    assert [result.translation for result in results] == ["Tor", "red Tor"]
    assert "red Tür" not in results[1].altTranslations


def test_modernmt_hints_choose_the_memory(mmt):
    river, money = (mmt.memories.create(name).id for name in ("River", "Money"))
    mmt.memories.add(river, "en", "de", "bank", "Ufer")
    mmt.memories.add(money, "en", "de", "bank", "Bank")
    assert mmt.translate("en", "de", "bank", hints=[river, money]).translation == "Ufer"
    assert mmt.translate("en", "de", "bank", context_vector=f"{river}:1.0").translation == "Ufer"
    assert mmt.translate("en", "de", "bank", hints=[money]).translation == "Bank"


def test_modernmt_forgets_a_memory_with_all_that_came_through_it(mmt):
    id = mmt.memories.create("Old").id
    assert mmt.memories.import_tmx(id, io.BytesIO(gzip.compress(TMX)), "gzip").size == 1
    assert mmt.memories.import_tmx(id, io.BytesIO(TMX)).size == 0
    mmt.memories.import_glossary(id, io.BytesIO(b"en,de\r\ncat,Kater\r\n"), "unidirectional")
    terms = [{"term": "Hund", "language": "de"}, {"term": "dog", "language": "en"}]
    mmt.memories.add_to_glossary(id, terms, "equivalent", "1")
    texts = ["Good morning", "cat", "dog"]
    assert [t.translation for t in mmt.translate("en", "de", texts)] == [
        "Grüß Gott",
        "Kater",
        "Hund",
    ]
    assert mmt.memories.edit(id, name="Renamed").name == mmt.memories.get(id).name == "Renamed"
    mmt.memories.delete(id)
    assert [result.translation for result in mmt.translate("en", "de", texts)] == texts
    assert mmt.memories.list() == []
    assert mmt.memories.create("New").id != id


def test_modernmt_errors_reach_its_client(server, mmt):
    id = mmt.memories.create("Manuals").id
    for status, said, call in [
        (401, "unknown or revoked", lambda: modernmt(server, "wrong").translate("en", "de", "a")),
        (400, "this server has: en to de", lambda: mmt.translate("en", "fr", "a")),
        (400, "at most 1,000 texts", lambda: mmt.translate("en", "de", ["a"] * 1001)),
        (404, "no such memory", lambda: mmt.memories.get(10**30)),
        (400, "line 2", lambda: mmt.memories.import_tmx(id, io.BytesIO(TMX[:100]))),
    ]:
        with pytest.raises(ModernMTException, match=said) as raised:
            call()
        assert raised.value.status == status


def test_libretranslate_translates_and_sees_a_suggestion(server, secret):
    client = LibreTranslateAPI(f"{server.url}/libretranslate", secret)
    assert {"code": "en", "name": "English", "targets": ["de"]} in client.languages()
    assert client.translate("red door", "en", "de") == "red door"
    suggestion = {"q": "door", "s": "Tür", **EN_DE, "api_key": secret}  # The client has no call.
    assert server.http.post("/libretranslate/suggest", data=suggestion).json() == {"success": True}
    assert client.translate("red door", "auto", "de") == "red Tür"


def test_libretranslate_takes_json_and_queries(client):
    answer = client.post("/libretranslate/translate", json={"q": ["a", "b"], **EN_DE})
    assert answer.json() == {"translatedText": ["a", "b"]}
    answer = client.post("/libretranslate/translate", params={"q": "a", "alternatives": 2, **EN_DE})
    assert answer.json() == {"translatedText": "a", "alternatives": []}
    answer = client.post("/libretranslate/translate", data=EN_DE)
    assert (answer.status_code, answer.json()) == (400, {"error": "q is required"})


def test_as_weblate_keeps_its_glossary_in_step(client):
    def send(rows):
        id = client.post("/modernmt/memories", data={"name": "weblate"}).json()["data"]["id"]
        files = {"csv": ("tmpx.csv", f"en,de\r\n{rows}")}
        client.post(
            f"/modernmt/memories/{id}/glossary", data={"type": "unidirectional"}, files=files
        )
        return id

    assert client.get("/modernmt/languages").json() == {"status": 200, "data": {"en": ["de"]}}
    old, new = send("cat,Kater\r\ndog,Hund\r\n"), send("cat,Katze\r\n")
    client.delete(f"/modernmt/memories/{old}")
    answer = client.get("/modernmt/translate", params={"q": "cat dog", "glossaries": new, **EN_DE})
    assert answer.json()["data"]["translation"] == "Katze dog"


def test_as_matecat_names_memories_by_its_own_ids(client):
    def call(verb, path, **body):
        headers = {"X-HTTP-Method-Override": verb}
        return client.post(f"/modernmt{path}", json=body or None, headers=headers).json()["data"]

    assert call("GET", "/users/me")["status"] == "active"
    [memory] = call("POST", "/memories/connect", external_ids="x_mm-a")
    assert call("GET", "/memories/x_mm-a") == memory
    call(
        "PUT", "/memories/x_mm-a/content", tuid="1:2", sentence="bank", translation="Ufer", **EN_DE
    )
    call(
        "POST", "/memories/content", memories="x_mm-b", sentence="bank", translation="Bank", **EN_DE
    )
    assert call("GET", "/translate", q="bank", hints="x_mm-a", **EN_DE)["translation"] == "Ufer"
    assert call("GET", "/translate", q="bank", hints="x_mm-b", **EN_DE)["translation"] == "Bank"


def test_as_the_opuscat_plugins_customize_and_place_tags(client):
    job = {
        "Input": [{"Source": "door", "Target": "Tür"}],
        "Validation": [{"Source": "red", "Target": "rote"}],
        "UniqueNewSegments": ["the red door"],
    }
    tagged = {**OPUS_EN_DE, "modelTag": "manuals"}
    assert client.post("/MtRestService/Customize", params=tagged, json=job).status_code == 200
    assert client.post("/MtRestService/PreOrderBatch", params=tagged, json=["a"]).status_code == 200
    assert client.get("/MtRestService/ListSupportedLanguagePairs").json() == ["en-de"]
    assert client.get("/MtRestService/GetLanguagePairModelTags", params=tagged).json() == [
        "manuals"
    ]
    assert "ready" in client.get("/MtRestService/CheckModelStatus", params=tagged).json()
    asking = {**OPUS_EN_DE, "input": "a red door!", "modelTag": '""'}
    assert client.get("/MTRestService/TranslateJson", params=asking).json() == {
        "translation": "a rote Tür!",
        "SegmentedSourceSentence": ["▁a", "▁red", "▁door", "!"],
        "SegmentedTranslation": ["▁a", "▁rote", "▁Tür", "!"],
        "SegmentedAlignmentSourceToTarget": {"0": [0], "1": [1], "2": [2], "3": [3]},
        "AlignmentString": "0-0 1-1 2-2 3-3",
    }
    confirmed = client.post("/MTRestService/TranslatePost", params={**asking, "input": "door"})
    assert confirmed.json()["SegmentedAlignmentSourceToTarget"] == {"0": [0]}
