"""A Marian model behind the engine and the server, with no bitext."""

import pytest

from redraft.engine import Context, Engine, Model
from redraft.neural import open_drafter
from tests.neural.toy import GENERAL, unseen
from tests.server.process import Server


@pytest.fixture
def engine(marian):
    return Engine(Model.empty("en", "de"), drafter=open_drafter(marian.name, "en", "de"))


def test_the_server_drafts_and_still_learns(marian, tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_ASSETS_CACHE": str(tmp_path), "OMP_NUM_THREADS": "1"}
    with Server(tmp_path, "--neural", marian.name, environment=offline) as server:
        assert server.translate("He sees files.") == "Er sieht Dateien."
        server.post("/postedit", source="He sees files.", target="Er sieht Akten.")
        assert server.translate("He sees files.") == "Er sieht Akten."
        assert server.translate("He sees files.", workspace="other") == "Er sieht Dateien."


def test_a_glossary_term_overrules_the_draft(engine):
    engine.add_terms([("files", "Unterlagen")], "law")
    assert engine.translate("He sees files.", Context("law")).text == "Er sieht Unterlagen."


def test_a_long_text_is_translated_to_its_end(engine):
    sources, targets = zip(*unseen(GENERAL) * 5, strict=True)
    assert engine.translate(" ".join(sources)).text == " ".join(targets)


@pytest.mark.parametrize("unknown", ["Muñoz", "東京", "{name}", "<br/>", "👍"])
def test_what_the_model_cannot_spell_is_kept(engine, unknown):
    assert engine.translate(f"He sees {unknown} files.").text.count(unknown) == 1


def test_if_the_model_fails_the_grammar_answers_and_says_so(engine, monkeypatch):
    engine.learn("He sees files.", "Er sieht Akten.")
    for search in ("quantized", "ensemble"):
        monkeypatch.setattr(f"redraft.neural.{search}.length_limit", lambda source: 2)
    translation = engine.translate("Anna sees files.")
    assert translation.text == "Anna sieht Akten."
    (warning,) = translation.warnings
    assert "the grammar answered" in warning
    assert "did not come to an end" in warning
