"""A Marian model behind the engine and the server, with no bitext."""

import gc
import weakref

import pytest

from redraft.engine import Context, Engine, Model
from redraft.native._native import Tree
from redraft.neural import open_drafter
from redraft.neural.serving.reuse import own_trees
from tests.neural.toy import GENERAL, sentences, unseen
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


@pytest.fixture
def made(monkeypatch):
    """A weak reference to each tree that is made."""
    trees = []

    def make(*given):
        trees.append(weakref.ref(tree := Tree(*given)))
        return tree

    monkeypatch.setattr("redraft.neural.serving.ensemble.Tree", make)
    return trees


def test_a_files_trees_are_freed_without_the_garbage_collector(engine, made):
    engine.add_terms([("files", "Skid")])
    gc.disable()
    try:
        with own_trees():
            engine.translate("He sees files.")
        assert len(made) == 2  # One for the sentence, and another to find the term's gender.
        assert not any(tree() for tree in made)
    finally:
        gc.enable()


def test_a_sentence_that_is_asked_for_again_after_a_postedit_needs_no_pass(engine, made):
    engine.learn("Tom prints sheets.", "Tom druckt Tabellen.")
    assert engine.translate("He sees files.").text == "Er sieht Dateien."
    passes = [tree().passes for tree in made]
    engine.learn("She sees pages.", "Sie sieht Seiten.")
    assert engine.translate("He sees files.").text == "Er sieht Dateien."
    assert [tree().passes for tree in made[: len(passes)]] == passes


def test_only_the_latest_trees_are_kept(engine, made):
    for source, _ in sentences(GENERAL, 40):
        engine.translate(source)
    assert sum(bool(tree()) for tree in made) <= 24 < len(made)


def test_a_long_text_is_translated_to_its_end(engine):
    sources, targets = zip(*unseen(GENERAL) * 5, strict=True)
    assert engine.translate(" ".join(sources)).text == " ".join(targets)


@pytest.mark.parametrize("unknown", ["Muñoz", "東京", "{name}", "<br/>", "👍"])
def test_what_the_model_cannot_spell_is_kept(engine, unknown):
    assert engine.translate(f"He sees {unknown} files.").text.count(unknown) == 1


def test_if_the_model_fails_the_grammar_answers_and_says_so(engine, monkeypatch):
    engine.learn("He sees files.", "Er sieht Akten.")
    monkeypatch.setattr("redraft.neural.guidance.writer.length_limit", lambda source: 2)
    translation = engine.translate("Anna sees files.")
    assert translation.text == "Anna sieht Akten."
    (warning,) = translation.warnings
    assert "the grammar answered" in warning
    assert "did not come to an end" in warning


@pytest.mark.parametrize(
    ("text", "prefix", "completed"),
    [
        ("He sees files.", "Man ", "Man sieht Dateien."),
        ("He sees files.", "Er dr", "Er druckt Dateien."),
        ("He sees files.", "Er sieht Bil", "Er sieht Bilder."),
        ("He sees files.", "Er sieht Bilder.", "Er sieht Bilder."),
        ("He sees <b>files</b>.", "Er dru", "Er druckt <b>Dateien</b>."),
        (
            "He sees files. She needs pages.",
            "Er sieht Akten. Sie fi",
            "Er sieht Akten. Sie findet Seiten.",
        ),
    ],
)
def test_the_model_completes_what_is_typed(engine, text, prefix, completed):
    assert engine.translate(text, prefix=prefix).text == completed


def test_what_was_typed_before_is_not_read_again(engine, made):
    text = "He sees files."
    assert engine.translate(text, prefix="Man ").text == "Man sieht Dateien."
    passes = [tree().passes for tree in made if tree()]
    assert engine.translate(text, prefix="Man s").text == "Man sieht Dateien."
    assert [tree().passes for tree in made if tree()] == passes != []


@pytest.mark.parametrize("prefix", ["Man ", "Man sieht A"])
def test_a_completion_has_the_glossary_term(engine, prefix):
    engine.add_terms([("files", "Akten")])
    assert engine.translate("He sees files.", prefix=prefix).text == "Man sieht Akten."


@pytest.mark.parametrize("prefix", ["ñ", "Er  sieht\u00a0", "{na", "Er <", "東京", "x" * 900, " "])
def test_any_prefix_is_kept_and_no_placeholder_is_lost(engine, prefix):
    completed = engine.translate("He sees {name} files.", prefix=prefix).text
    assert completed.startswith(prefix)
    assert completed.count("{name}") == 1
