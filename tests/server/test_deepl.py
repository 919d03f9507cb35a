"""DeepL's API, through its official client."""

import io
from contextlib import closing

import deepl
import pytest

from redraft.server.cat.deepl.markup import translate_markup
from redraft.store.keys import Keys, Rights
from redraft.store.store import Store
from tests.editor.workspace import Workspace
from tests.server.process import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("deepl")) as server:
        yield server


@pytest.fixture
def sign_in(server, request, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def sign_in(rights=Rights.POSTEDIT, workspace=request.node.name, path="/deepl/"):
        with closing(Store(server.folder / "redraft.db")) as store:
            key = Keys(store.database).create(workspace, rights)
        server.http.headers["Authorization"] = f"Bearer {key}"
        return deepl.DeepLClient(key, server_url=server.url + path)

    return sign_in


@pytest.fixture
def official(sign_in, server, request):
    official = sign_in()
    Workspace(server.http, request.node.name).teach("Open the door.", "Öffnen Sie die Tür.")
    return official


def test_text_languages_and_usage(official, sign_in):
    first, second = official.translate_text(
        ["Open the door.", "door"], target_lang="DE", context="A house"
    )
    assert (first.text, first.detected_source_lang, second.billed_characters) == (
        "Öffnen Sie die Tür.",
        "EN",
        4,
    )
    assert [it.code for it in official.get_source_languages()] == ["EN"]
    assert [
        (it.code, it.name, it.supports_formality) for it in official.get_target_languages()
    ] == [("DE", "German", True)]
    assert [(it.source_lang, it.target_lang) for it in official.get_glossary_languages()] == [
        ("en", "de")
    ]
    usage = sign_in(path="/deepl").get_usage()
    assert (usage.character.count, usage.any_limit_reached) == (18, False)


def test_a_glossary_holds_only_where_it_is_named(official, server):
    def translate(**options):
        return official.translate_text("cat", source_lang="EN", target_lang="DE", **options).text

    server.post("/glossary", source="cat", target="Katze")
    first = official.create_glossary("Pets", "EN", "DE", {"cat": "Kater"})
    second = official.create_glossary_from_csv(
        "Slang", "EN", "DE", 'cat,"Mieze, Maunz"\ncat,chat,en,fr\n'
    )
    assert [translate(glossary=first), translate(glossary=second), translate()] == [
        "Kater",
        "Mieze, Maunz",
        "Katze",
    ]
    assert [(it.name, it.entry_count) for it in official.list_glossaries()] == [
        ("Pets", 1),
        ("Slang", 1),
    ]
    assert official.get_glossary_entries(first) == {"cat": "Kater"}
    official.delete_glossary(first)
    with pytest.raises(deepl.GlossaryNotFoundException):
        official.get_glossary(first.glossary_id)


def test_a_glossary_of_several_pairs(official):
    def entries(target_lang, **terms):
        return deepl.api_data.MultilingualGlossaryDictionaryEntries("en", target_lang, terms)

    def stored():
        [found] = official.get_multilingual_glossary_entries(pets, "en", "de").dictionaries
        return deepl.convert_tsv_to_dict(found.entries)

    pets = official.create_multilingual_glossary(
        "Pets", [entries("de", cat="Kater"), entries("fr", cat="chat")]
    )
    official.update_multilingual_glossary_dictionary(pets, entries("de", dog="Hund"))
    assert stored() == {"cat": "Kater", "dog": "Hund"}
    official.replace_multilingual_glossary_dictionary(pets, entries("de", cow="Kuh"))
    assert stored() == {"cow": "Kuh"}
    official.update_multilingual_glossary_name(pets, "Farm")
    official.delete_multilingual_glossary_dictionary(pets, source_lang="en", target_lang="de")
    [left] = official.list_multilingual_glossaries()
    assert (left.name, [it.target_lang for it in left.dictionaries]) == ("Farm", ["FR"])
    with pytest.raises(deepl.DeepLException, match="no dictionary for en to de"):
        official.translate_text(
            "cow", source_lang="EN", target_lang="DE", glossary=pets.glossary_id
        )


def test_a_document(official, sign_in, monkeypatch):
    monkeypatch.setattr("deepl.translator.time.sleep", lambda _: None)
    glossary, out = official.create_glossary("Pets", "EN", "DE", {"cat": "Kater"}), io.BytesIO()
    page = "<p>Open the door.</p><p>cat</p>"
    options = {"filename": "a.html", "source_lang": "EN", "target_lang": "DE"}
    status = official.translate_document(page, out, glossary=glossary, **options)
    assert (out.getvalue().decode(), status.billed_characters) == (
        "<p>Öffnen Sie die Tür.</p><p>Kater</p>",
        17,
    )

    broken = official.translate_document_upload("{", filename="a.json", target_lang="DE")
    assert "broken JSON" in official.translate_document_wait_until_done(broken).error_message
    guessed = deepl.DocumentHandle(broken.document_id, "0" * 64)
    for client, handle in (official, guessed), (sign_in(workspace="theirs"), broken):
        with pytest.raises(deepl.DeepLException, match="no document"):
            client.translate_document_get_status(handle)


def test_errors_are_those_of_the_client(official, sign_in, server):
    with pytest.raises(deepl.AuthorizationException):
        deepl.DeepLClient("wrong", server_url=f"{server.url}/deepl/").get_usage()
    with pytest.raises(deepl.DeepLException, match=r"Bad request.*this server has: en to de"):
        official.translate_text("a", target_lang="FR")
    with pytest.raises(deepl.DeepLException, match="line 2: give one source and one target"):
        official.create_glossary_from_csv("Pets", "EN", "DE", "a,b\nc\n")
    ours = official.create_glossary("Pets", "EN", "DE", {"cat": "Kater"})
    with pytest.raises(deepl.AuthorizationException):
        sign_in(Rights.TRANSLATE).delete_glossary(ours)
    with pytest.raises(deepl.GlossaryNotFoundException):
        sign_in(workspace="theirs").get_glossary_entries(ours)


def test_the_source_is_detected_among_the_pairs_served(connect):
    client = connect([("en", "de"), ("fr", "de"), ("es", "it")])
    texts = [
        "Please close the window before you leave.",
        "<b class='the'>Fermez</b> la fenêtre avant de partir.",
    ]
    answer = client.post("/deepl/v2/translate", data={"text": texts, "target_lang": "DE"}).json()
    assert [it["detected_source_language"] for it in answer["translations"]] == ["EN", "FR"]


def test_formality_reaches_the_engine_where_a_language_has_it(connect):
    client = connect([("en", "de"), ("de", "en")])
    taught = {"source": "You have mail.", "target": "Sie haben Post.", "target_lang": "de"}
    client.post("/postedit", json=taught)

    def translate(text, target_lang, formality):
        asked = {"text": [text], "target_lang": target_lang, "formality": formality}
        return client.post("/deepl/v2/translate", json=asked)

    [informal] = translate("You have mail", "DE", "less").json()["translations"]
    assert informal["text"].lower() == "du hast post"
    assert [translate("Post", "EN-GB", it).status_code for it in ("more", "prefer_more")] == [
        400,
        200,
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a <x id='1'></x> a", "R&amp;D <x id='1'></x> R&amp;D"),
        ("<x>a <x>a</x> a</x> a <x/>", "<x>a <x>a</x> a</x> R&amp;D <x/>"),
        ('<kept id="0"/> <x>a</x> a &lt;', '<kept id="0"/> <x>a</x> R&amp;D &lt;'),
        ("<x>a & b", "<x>R&D & b"),
    ],
)
def test_ignored_elements_stay_and_new_text_is_escaped(text, expected):
    assert (
        translate_markup(
            text,
            ["x"],
            lambda it: it.replace("a ", "R&D ").removesuffix("a") + "R&D" * it.endswith("a"),
        )
        == expected
    )
