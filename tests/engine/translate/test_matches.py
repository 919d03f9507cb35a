"""Exact and near matches, and their place in the order of precedence."""

import pytest

from redraft.engine import Context, Engine, Model
from tests.engine.editing import postedit, translate

# Worded as the toy bitext never would.
SOURCE = "You can close the small red door now."
TARGET = "Die kleine rote Tür lässt sich nun schließen."


def test_an_exact_match_is_from_the_nearest_scope_and_then_the_newest(any_engine):
    here, colleague = Context(document="a", translator="x"), Context(document="b", translator="y")
    any_engine.learn("Open", "Offen", here)
    own = any_engine.learn("Open", "Auf", here)
    any_engine.learn("Open", "Öffnen", Context(document="c", translator="x"))
    any_engine.learn("Open", "Aufmachen", colleague)

    answer = any_engine.translate("Open", here)
    assert (answer.text, answer.exact_match) == ("Auf", own)
    assert translate(any_engine, "Open", Context(document="d", translator="x")) == "Öffnen"
    assert translate(any_engine, "Open") == "Aufmachen"


def test_the_whole_text_is_tried_first_then_each_line_then_each_sentence(any_engine):
    any_engine.learn("Go now.", "Satz.")
    any_engine.learn("Go now. Stay here.", "Zeile.")
    any_engine.learn("Go now. Stay here.\nGo now.", "Text.")
    assert translate(any_engine, "Go now. Stay here.\nGo now.") == "Text."
    assert translate(any_engine, "Go now.\nGo now. Stay here.") == "Satz.\nZeile."
    assert translate(any_engine, " Go now. Go now.\n") == " Satz. Satz.\n"


def test_an_exact_match_goes_before_glossary_and_draft_and_has_alternatives(engine):
    engine.learn(SOURCE, TARGET)
    engine.add_terms([("door", "Pforte")])
    answer = engine.translate(SOURCE, nbest=3, draft="Machen Sie die Luke zu.")
    assert answer.text == TARGET
    assert {"Pforte" in other for other in answer.alternatives} == {True}


def test_a_postedit_too_long_to_align_is_still_recalled(engine):
    engine.learn("door " * 1200, "Pforte " * 1200)
    assert translate(engine, "door " * 1200) == "Pforte " * 1200


@pytest.mark.parametrize(
    ("old", "new", "old_target", "new_target"),
    [
        ("door", "page", "Tür", "Seite"),
        ("door", "gizmo", "Tür", "gizmo"),
        ("close", "print", "schließen", "drucken"),
        ("small ", "", "kleine ", ""),
    ],
)
def test_a_near_match_changes_only_what_differs(engine, old, new, old_target, new_target):
    postedit(engine, SOURCE, TARGET)
    assert translate(engine, SOURCE.replace(old, new)) == TARGET.replace(old_target, new_target)


def test_a_near_match_gives_way_to_a_later_correction_and_to_the_glossary(engine):
    text, wording = SOURCE.replace("close", "print"), TARGET.replace("schließen", "drucken")
    postedit(engine, SOURCE, TARGET)
    postedit(engine, "The door is new.", "Die Pforte ist neu.")
    assert translate(engine, text) == wording.replace("Tür", "Pforte")
    engine.add_terms([("door", "Luke")])
    assert translate(engine, text) == wording.replace("Tür", "Luke")


def test_a_near_match_goes_before_a_draft(engine):
    postedit(engine, SOURCE, TARGET)
    draft = "Sie können die kleine rote Seite jetzt schließen."
    assert translate(engine, SOURCE.replace("door", "page"), draft=draft) == TARGET.replace(
        "Tür", "Seite"
    )


def test_matches_are_listed_best_first_without_the_remote(engine):
    for source in ["The door is new.", "The door is old.", "Today we print the red book."]:
        engine.learn(source, "Ein Satz.")
    found = [(found.source, similarity) for found, similarity in engine.matches("The door is new.")]
    assert found == [("The door is new.", 1), ("The door is old.", 0.8)]


@pytest.mark.parametrize("taught", [0, 1])
def test_a_near_match_does_not_reverse_a_negation(taught):
    engine = Engine(Model.empty("en", "de"))
    for source, target in [("can", "können"), ("cannot", "können"), ("cannot", "können nicht")] * 2:
        engine.learn(f"We {source}.", f"Wir {target}.")
    engine.learn("We change the settings.", "Wir ändern die Einstellungen.")
    pairs = [
        ("Guests can change the settings here.", "Gäste können die Einstellungen hier ändern."),
        ("Guests cannot change the settings here.", "Gäste ändern keine Einstellungen hier."),
    ]
    engine.learn(*pairs[taught])
    text = translate(engine, pairs[1 - taught][0])
    assert ("nicht" in text or "keine" in text) == (taught == 0)


def test_a_negation_that_the_grammar_cannot_give_is_pointed_out():
    engine = Engine(Model.empty("en", "de"))
    engine.learn("The door is not open.", "Die Tür ist zu.")
    assert "negation" in "".join(engine.translate("The window is not open.").warnings)
