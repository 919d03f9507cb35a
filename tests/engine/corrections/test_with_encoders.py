"""Corrections of outside drafts, with the published encoders and real words."""

import pytest
from msgspec import json

from redraft.engine import Engine, Model, Store
from redraft.memory.lesson import VERSION, Derived
from redraft.store.records import PostEdit
from redraft.store.segments import derived_data
from tests.engine.editing import translate
from tests.engine.wishes.test_with_t5 import new_engine
from tests.neural.pretrained import encoders


def spanish(store=None):
    return Engine(Model.empty("en", "es"), store, encoders=encoders(masked=True))


def test_a_reordered_postedit_teaches_each_word_its_own_translation():
    engine = new_engine()
    engine.learn(
        "The tyre pressure must be checked by the driver before each trip.",
        "Der Fahrzeugführer muss vor jeder Fahrt den Luftdruck prüfen.",
        draft="Der Reifendruck muss vom Fahrer vor jeder Fahrt geprüft werden.",
    )
    lowered = translate(engine, "Lower the tyre pressure.", draft="Senken Sie den Reifendruck.")
    assert lowered == "Senken Sie den Luftdruck."
    called = translate(engine, "Call the driver.", draft="Rufen Sie den Fahrer an.")
    assert called == "Rufen Sie den Fahrzeugführer an."


def test_a_correction_holds_for_the_sense_that_was_corrected():
    engine = new_engine()
    source, draft = "Clamp the line before you remove the bag.", "Klemmen Sie die Linie ab."
    engine.learn(source, "Klemmen Sie die Leitung ab.", draft=draft)
    same = translate(engine, "Flush the line with water.", draft="Spülen Sie die Linie mit Wasser.")
    assert same == "Spülen Sie die Leitung mit Wasser."
    draft = "Die erste Zeile des Textes zeigt das Datum."
    assert translate(engine, "The first line of the text shows the date.", draft=draft) == draft


@pytest.mark.parametrize(
    ("text", "draft", "expected"),
    [
        ("Discard the old filter.", "Verwerfen Sie den alten Filter.", "Entsorgen Sie den alten"),
        ("The bag was discarded.", "Der Beutel wurde verworfen.", "wurde entsorgt."),
    ],
)
def test_a_verb_is_learned_and_takes_the_form_of_its_place(text, draft, expected):
    engine = new_engine()
    source, old = "You must discard the needle.", "Sie müssen die Nadel verwerfen."
    engine.learn(source, old.replace("verwerfen", "entsorgen"), draft=old)
    assert expected in translate(engine, text, draft=draft)


def test_a_phrase_of_several_words_is_learned_whole():
    engine = spanish()
    source, draft = "Open the work list.", "Abra el pool de trabajo."
    engine.learn(source, "Abra la lista de tareas.", draft=draft)
    text = translate(engine, "Close the work list now.", draft="Cierre el pool de trabajo ahora.")
    assert text == "Cierre la lista de tareas ahora."


def test_with_no_translation_model_a_new_noun_still_brings_its_article():
    engine = spanish()
    engine.learn("Open the folder.", "Abra el directorio.", draft="Abra la carpeta.")
    text = translate(engine, "We need a folder.", draft="Necesitamos una carpeta.")
    assert text == "Necesitamos un directorio."


def test_a_noun_does_not_replace_the_verb_of_the_same_spelling():
    engine = spanish()
    engine.learn("The schedule is full.", "La agenda está llena.", draft="La tabla está llena.")
    draft = "Puede programar una visita."
    assert translate(engine, "You can schedule a visit.", draft=draft) == draft


def test_tags_land_on_their_words_in_a_language_that_nothing_was_learned_of():
    engine = Engine(Model.empty("en", "hu"), encoders=encoders())
    text = 'The <g id="1">children</g> play in the <g id="2">garden</g> every day.'
    placed = translate(engine, text, draft="A kertben minden nap játszanak a gyerekek.")
    assert placed == 'A <g id="2">kertben</g> minden nap játszanak a <g id="1">gyerekek</g>.'


def test_a_postedit_of_an_earlier_release_is_aligned_anew_once_and_keeps_its_step():
    store, model = Store(), Model.empty("en", "es")
    texts = "We open the red folder.", "Abrimos la ficha roja."
    postedit = PostEdit("1", "en", "es", *texts, mt="Abrimos la carpeta roja.")
    words = {"source": texts[0].lower().split(), "target": texts[1].split()}
    old = json.encode(words | {"links": [0, 2], "rejected": ["carpeta"], "step": {"Glue": 0.01}})
    store.put_postedits([(postedit, {model.id: old.decode()})])

    def stored():
        return Derived.from_json(derived_data(store.database, "default", ["1"], model.id)["1"])

    asked = {"text": "Close the folder.", "draft": "Cierre la carpeta."}
    assert translate(spanish(store), **asked) == "Cierre la ficha."
    renewed = stored()
    assert (renewed.version, renewed.step) == (VERSION, {"Glue": 0.01})
    assert (4, 2) in renewed.sure_links
    assert translate(spanish(store), **asked) == "Cierre la ficha."
    assert stored() == renewed


def test_replicas_agree_and_forgetting_restores_the_draft_and_its_hints():
    first = spanish()
    second, asked = spanish(first.store), {"text": "Save the tab.", "draft": "Grabe la ficha."}
    before = first.translate(**asked)
    id = first.learn("Open the tab.", "Abra la pestaña.", draft="Abra la ficha.")
    assert first.translate(**asked) == second.translate(**asked) != before
    second.forget(id)
    assert first.translate(**asked) == before


def test_a_term_finds_its_word_where_a_phrase_is_in_another_order():
    engine = spanish()
    engine.add_terms([("tab", "pestaña")])
    draft = "Vea la ficha Jerarquía de plantilla."
    text = translate(engine, "See the Template Hierarchy tab.", draft=draft)
    assert text == draft.replace("ficha", "pestaña")
