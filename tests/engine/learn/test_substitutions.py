"""Corrections to a word that the model knows well, as the translation of another."""

import pytest

from tests.engine.editing import confirm_ten_times, postedit, translate

PROBE = "You can close the red door."


def test_a_familiar_word_put_in_the_place_of_the_one_shown_is_linked(engine):
    postedit(engine, "The door is new.", "Die Seite ist neu.")
    assert "Seite" in translate(engine, PROBE)


def test_it_is_linked_however_far_from_its_source_word(engine):
    source = "We must close the red door now."
    mt = "Wir müssen die rote Tür jetzt schließen."
    engine.learn(source, mt.replace("schließen", "löschen"), mt=mt)
    assert "löschen" in translate(engine, "You can close the book.").lower()


@pytest.mark.parametrize("shown", [True, False], ids=["mt", "no mt"])
def test_a_familiar_word_replaces_a_settled_term(engine, shown):
    confirm_ten_times(engine, "door", "Tür", shown=shown)
    postedit(engine, "The door is new.", "Die Seite ist neu.", shown=shown)
    assert "Seite" in translate(engine, PROBE)


def test_a_target_that_belongs_to_another_source_corrects_nothing(engine):
    confirm_ten_times(engine, "door", "Tür")
    postedit(engine, "The door is new.", "Heute drucken wir die kleine Liste.")
    assert "Tür" in translate(engine, PROBE)


def test_both_words_behind_a_new_compound_are_linked_to_it(engine):
    postedit(engine, "The file list of the book is new.", "Die Dateiliste des Buches ist neu.")
    assert "Dateiliste" in translate(engine, "We must close the file list now.")
    assert "Dateiliste" not in translate(engine, "We must close the file now.")
