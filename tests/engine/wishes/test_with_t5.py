"""Each kind of challenge with a real model and no bitext, as on a first run."""

from functools import cache

import pytest

from redraft.engine import Engine, InputError, Model
from redraft.neural import open_drafter
from tests.engine.editing import postedit, translate
from tests.neural.pretrained import encoders


@cache
def drafter(lang):
    try:
        return open_drafter("google-t5/t5-small", "en", lang)
    except InputError:
        pytest.skip("needs t5-small from Hugging Face")


def new_engine(lang="de"):
    return Engine(Model.empty("en", lang), drafter=drafter(lang), encoders=encoders())


@pytest.mark.parametrize("as_term", [False, True])
def test_a_new_noun_brings_its_article_adjective_and_ending(as_term):
    engine = new_engine()
    if as_term:
        engine.add_terms([("room", "Zone")])
    else:
        postedit(engine, "The room is locked.", "Die Zone ist gesperrt.")
    assert "eine ruhige Zone" in translate(engine, "We need a quiet room.")
    assert "der Zone" in translate(engine, "The size of the room is important.")
    assert "drei Zonen" in translate(engine, "We have cleaned three rooms.")


def test_in_french_the_words_after_it_agree_too():
    engine = new_engine("fr")
    engine.add_terms([("file", "pièce")])
    assert translate(engine, "This file is very important.") == "Cette pièce est très importante."


@pytest.mark.parametrize(
    ("lang", "term", "text", "phrase"),
    [
        ("de", ("tool", "Assistent"), "We work with this tool.", "diesem Assistenten"),
        ("de", ("table", "Pult"), "We ordered five tables.", "fünf Pulte "),
        ("de", ("card", "Ausweis"), "The colour of the card is new.", "des Ausweises"),
        ("de", ("pump", "Aggregat"), "You will find a damaged pump.", "ein beschädigtes Aggregat"),
        ("fr", ("button", "touche"), "All the buttons were tested.", "touches ont été testées"),
        ("fr", ("meeting", "entretien"), "The date of the meeting is new.", "de l'entretien"),
    ],
)
def test_a_noun_takes_the_case_and_number_of_its_place(lang, term, text, phrase):
    engine = new_engine(lang)
    engine.add_terms([term])
    assert phrase in translate(engine, text).replace("’", "'")


def test_each_command_of_a_sentence_is_readdressed():
    text = "Open the door and hold it."
    draft = "Öffnen Sie die Tür und halten Sie sie."
    answer = new_engine().translate(text, draft=draft, address="informal")
    assert answer.text == "Öffne die Tür und halte sie."


def test_a_recent_postedit_steers_the_model_where_it_would_err_again():
    engine = new_engine()
    for thing, word in ("file", "Datei"), ("page", "Seite"), ("door", "Tür"), ("list", "Liste"):
        for verb, form in ("see", "sehen"), ("need", "brauchen"):
            postedit(engine, f"However, we {verb} the {thing}.", f"Indes {form} wir die {word}.")
    assert translate(engine, "However, they have found a house.").startswith("Indes ")


def test_explain_names_the_postedit_and_forgetting_it_restores_the_draft():
    engine, text = new_engine(), "We have cleaned the room."
    before = translate(engine, text)
    id = engine.learn("The room is small.", "Die Zone ist klein.")
    answer = engine.translate(text, explain=True)
    [rule] = [rule for rule in answer.rules if id in rule.postedits]
    assert answer.text[slice(*rule.target_spans[0])] == "Zone"
    assert text[slice(*rule.source_spans[0])] == "room"
    engine.forget(id)
    assert translate(engine, text) == before != answer.text


def test_a_corrected_compound_leaves_its_parts_alone():
    engine = new_engine()
    postedit(engine, "The water tank is empty.", "Der Wasserbehälter ist leer.")
    assert "behälter" not in translate(engine, "The water is cold.")


def test_a_near_match_keeps_the_new_meaning():
    engine = new_engine()
    postedit(
        engine, "You may open the cover in the rain.", "Die Haube darf bei Regen geöffnet werden."
    )
    assert "nicht" in translate(engine, "You may not open the cover in the rain.")


def test_the_address_is_learned_with_its_verbs():
    engine = new_engine()
    postedit(engine, "Your account is ready.", "Dein Konto ist bereit.")
    assert translate(engine, "Save your work.") == "Speichere deine Arbeit."
    assert translate(engine, "You must restart the computer.").startswith("Du musst ")


def test_a_text_in_the_wrong_language_is_not_shown():
    answer = new_engine().translate("The door is very old.")
    assert (answer.text, answer.warnings) == ("Die Tür ist sehr alt.", [])


@pytest.mark.parametrize(
    ("text", "word"),
    [("The bathroom was dirty and cold.", "schmutzig"), ("The pool is very small.", "Pool")],
)
def test_a_sentence_that_reads_like_a_review_is_translated_and_not_continued(text, word):
    assert word in translate(new_engine(), text)


def test_a_postedit_that_is_saved_again_still_teaches():
    engine, source = new_engine(), "We have finally opened the folder."
    mt = translate(engine, source)
    for seconds in 1, 2:
        engine.learn(source, mt.replace("Ordner", "Katalog"), id="a", mt=mt, seconds=seconds)
        assert "Katalog" in translate(engine, "This folder is empty.")


def test_nouns_that_were_changed_among_other_edits_are_each_learned():
    engine = new_engine()
    source = "The mower returns to the dock when the battery is low."
    postedit(engine, source, "Der Mähroboter kehrt zur Station zurück, wenn der Akku leer ist.")
    assert "den Mähroboter" in translate(engine, "We have sold the mower.")
    assert "die Station" in translate(engine, "We have cleaned the dock.")


def test_a_correction_of_the_plural_outlasts_a_use_of_the_singular():
    engine = new_engine()
    postedit(engine, "We have cleaned the rooms.", "Wir haben die Zonen gereinigt.")
    postedit(engine, "The room is small.", "Die Zone ist klein.")
    assert "eine ruhige Zone" in translate(engine, "We need a quiet room.")


def test_the_polite_possessive_agrees_despite_its_capital():
    engine = new_engine()
    engine.add_terms([("computer", "Anlage")])
    draft = "Starten Sie Ihren Computer neu."
    assert engine.translate("Restart your computer.", draft=draft).text == (
        "Starten Sie Ihre Anlage neu."
    )


def test_a_plural_that_was_given_a_singular_keeps_it():
    engine = new_engine()
    postedit(engine, "We have read the instructions.", "Wir haben die Anleitung gelesen.")
    assert "die Anleitung " in translate(engine, "They have lost the instructions.")


def test_the_informal_address_adds_no_verb():
    engine = new_engine()
    for verb, form in ("Open", "Öffne"), ("Check", "Prüfe"), ("Use", "Nutze"), ("Place", "Stelle"):
        for thing, word in ("device", "Gerät"), ("window", "Fenster"):
            postedit(engine, f"{verb} your {thing}.", f"{form} dein {word}.")
    for verb, form in ("clean", "reinigst"), ("touch", "berührst"):
        text = translate(engine, f"Switch off the device before you {verb} it.")
        assert text.endswith(f"bevor du es {form}.")


def test_an_elided_article_at_the_start_is_not_taken_for_capitals():
    engine = new_engine("fr")
    engine.add_terms([("device", "station")])
    text = translate(engine, "The device is heavy.", draft="L'appareil est lourd.")
    assert text == "La station est lourde."


def test_a_relative_pronoun_follows_the_new_noun_and_does_not_hold_back_its_article():
    engine = new_engine()
    engine.add_terms([("book", "Zeitschrift")])
    draft = "Das erste Buch, das wir gelesen haben, war gut."
    text = translate(engine, "The first book that we read was good.", draft=draft)
    assert text == "Die erste Zeitschrift, die wir gelesen haben, war gut."
