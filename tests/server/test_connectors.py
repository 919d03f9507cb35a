"""What the connectors' sources send, from adding the engine to teaching it."""

import gzip
import re

import pytest

from tests.formats.reading import tmx, xliff

OPUS = {"tokenCode": "0", "srcLangCode": "en", "trgLangCode": "de", "modelTag": ""}


def test_matecat_adds_the_engine_and_teaches_a_key_that_it_never_connected(client):
    def call(verb, path, files=None, **body):
        headers = {"X-HTTP-Method-Override": verb, "MMT-ApiKey": "any", "MMT-Platform": "Matecat"}
        sent = {"data": body, "files": files} if files else {"json": body or None}
        return client.post(f"/modernmt{path}", headers=headers, **sent).json().get("data")

    def translate(text):
        asked = {"q": text, "hints": "x_mm-a1", "project_id": "9", "priority": "normal"}
        return call("GET", "/translate", timeout=10000, **asked, **pair)["translation"]

    pair = {"source": "en-US", "target": "de-DE"}
    me = call("GET", "/users/me")
    assert me["billingPeriod"]["planForCatTool"] is True
    assert call("GET", "/memories/x_mm-a1") is None
    for target in ("Ufer", "Bank"):
        segment = {"tuid": "9:1", "sentence": "bank", "translation": target, "session": "s"}
        assert call("PUT", "/memories/x_mm-a1/content", **segment, **pair)["size"] == 1
        assert translate("bank") == target
    memory = call("GET", "/memories/x_mm-a1")
    assert (memory["owner"]["user"], memory["hasGlossary"]) == (me["id"], False)

    packed = gzip.compress(tmx({"en-US": "door", "de-DE": "Tür"}).encode())
    call("POST", "/memories/x_mm-a1/content", {"tmx": packed}, compression="gzip")
    terms = {"csv": b"tuid,en-US,de-DE\n1,cat,Kater\n"}
    call("POST", f"/memories/{memory['id']}/glossary", terms, type="unidirectional")
    assert [translate("door"), translate("cat")] == ["Tür", "Kater"]
    assert [memory["hasGlossary"] for memory in call("GET", "/memories")] == [True]


def trados(text):
    """As the plugin writes a segment: a word for each tag, with a space on either side."""
    words = {"[": " TAGPAIRSTART ", "]": " TAGPAIREND ", "*": " PLACEHOLDER "}
    return re.sub(r"[\[\]*]", lambda tag: words[tag[0]], text)


def opus(client, text):
    return client.get("/MtRestService/TranslateJson", params={**OPUS, "input": text}).json()


def test_trados_tags_are_neither_learned_nor_returned(client):
    job = {
        "Input": [
            {"Source": trados("Press [Save]* now."), "Target": trados("Jetzt [Sichern]* drücken.")},
            {"Source": "a " * 20_000, "Target": "b"},
            {"Source": "Empty", "Target": None},
        ],
    }
    client.post("/MtRestService/Customize", params=OPUS, json=job).raise_for_status()
    [learned] = client.get("/postedits").json()["items"]
    assert learned["target"] == 'Jetzt <g id="1">Sichern</g><x id="2"/> drücken.'
    answer = opus(client, trados("Press [Save]* now."))
    assert answer["translation"] == "Jetzt Sichern drücken."
    assert answer["SegmentedSourceSentence"] == ["▁Press", "▁Save", "▁now", "."]
    assert answer["SegmentedAlignmentSourceToTarget"]["1"] == [1]


def test_trados_is_served_by_the_tags_of_an_imported_file(client):
    sides = '<source>A <g id="9">b</g></source><target><g id="9">C</g> d</target>'
    client.post("/import", files={"file": ("a.xlf", xliff(f"<trans-unit>{sides}</trans-unit>"))})
    assert opus(client, trados("A [b]"))["translation"] == "C d"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (trados("[[One] two]."), "One two."),
        (trados("One*two"), "One two"),
        (trados("Delete * files ([all]), or *."), "Delete files (all), or."),
        ("Press TAGPAIRSTART Save TAGPAIREND now", "Press Save now"),
        (trados("*"), ""),
        ("...", "..."),
        ("42", "42"),
        ("😆", "😆"),
        (" a  b ", " a  b "),
    ],
)
def test_every_answer_has_pieces_and_links_that_the_plugins_can_follow(client, text, plain):
    answer = opus(client, text)
    source, target = answer["SegmentedSourceSentence"], answer["SegmentedTranslation"]
    assert answer["translation"] == plain
    assert "".join(target).replace("▁", " ").strip() == plain.strip()
    links = [tuple(map(int, link.split("-"))) for link in answer["AlignmentString"].split()]
    assert links
    assert all(i < len(source) and j < len(target) for i, j in links)


def test_weblate_saves_its_settings_without_english_to_german(connect):
    client, probe = connect([("en", "fr")]), {"source": "en", "target": "de"}
    answer = client.get("/modernmt/translate", params={"q": "test", **probe})
    assert answer.json()["data"]["translation"] == "test"
    answer = client.post("/libretranslate/translate", json={"q": ["test"], "api_key": "", **probe})
    assert answer.json() == {"translatedText": ["test"]}
    assert client.get("/modernmt/translate", params={"q": "door", **probe}).status_code == 400


@pytest.mark.parametrize(
    ("model", "asked", "other"),
    [
        ("pt", "pt-PT", "es"),
        ("fa", "pes", "ar"),
        ("de_de", "de", "de-AT"),
        ("no", "nb", "nn"),
        ("zh-Hans", "zh-CN", "zh-TW"),
        ("zh-TW", "zh-Hant", "zh"),
    ],
)
def test_weblate_finds_the_code_that_it_asks_for(connect, model, asked, other):
    client = connect([("en-US", model)])
    libre = [language["code"] for language in client.get("/libretranslate/languages").json()]
    assert client.get("/modernmt/translate/languages").json()["data"] == libre
    assert {"en", asked, other} & set(libre) == {"en", asked}
    answer = client.get("/modernmt/translate", params={"q": "a", "source": "en", "target": asked})
    assert answer.status_code == 200
