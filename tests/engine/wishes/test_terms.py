"""Terms and the form of address, with no neural model."""

import pytest

from redraft.engine import Context, Engine, InputError, Model
from redraft.store.terms import new_term
from tests.engine.drafters import Scripted
from tests.engine.editing import postedit, set_address, translate


def add(engine, *term, **options):
    engine.replica.put_terms([new_term(engine.model.languages, *term, **options)])


@pytest.mark.parametrize(
    ("term", "text", "draft"),
    [
        (("door", "Luke"), "The doors are new.", "Die Luken sind neu."),
        (("door", "Luke"), "The door handle is new.", "Der Lukengriff ist neu."),
        (("close", "zumachen"), "Close the door.", "Mach die Tür zu."),
        (("close", "zumachen"), "The door was closed.", "Die Tür wurde zugemacht."),
        (("copy", "Kopieren"), "We copy the file.", "Wir kopieren die Datei."),
        (("page", "leere Seite"), "On the page", "Auf der leeren Seite"),
        (("ON", "EIN"), "The book is on the table.", "Das Buch liegt auf dem Tisch."),
        (("click", "klicken"), "A double-click opens it.", "Ein Doppeltipp öffnet es."),
        (("cell", "Zelle"), "Copy the cell range.", "Kopiere den Zellbereich."),
        (("window", "Fenster"), "It runs on Microsoft Windows.", "Es läuft auf Microsoft Windows."),
        (("file", "Akte"), "We filed the list.", "Wir haben die Liste abgelegt."),
    ],
)
def test_a_draft_that_obeys_a_term_or_is_not_bound_by_it_is_kept(engine, term, text, draft):
    add(engine, *term)
    assert translate(engine, text, draft=draft) == draft


@pytest.mark.parametrize(
    ("term", "phrase", "drafted", "expected"),
    [
        (("cell", "Kammer"), "cell range", "den Zellbereich", "den Kammerbereich"),
        (("battery", "Akku"), "battery cover", "die Batterieabdeckung", "die Akkuabdeckung"),
        (("color", "Tönung"), "color palette", "die Farbpalette", "die Tönungspalette"),
        (("tank", "Becken"), "water tank lid", "den Wassertankdeckel", "den Wasserbeckendeckel"),
        (("lid", "Stopfen"), "water tank lid", "den Wassertankdeckel", "den Wassertankstopfen"),
    ],
)
def test_a_term_takes_only_its_own_part_of_a_compound(term, phrase, drafted, expected):
    engine = Engine(Model.empty("en", "de"))
    add(engine, *term)
    translated = translate(engine, f"Open the {phrase}.", draft=f"Öffnen Sie {drafted}.")
    assert translated == f"Öffnen Sie {expected}."


def test_a_term_fires_on_a_plural_and_takes_one(engine):
    add(engine, "line", "Reihe")
    assert translate(engine, "The book has 3 lines.") == "Das Buch hat 3 Reihen."


def test_a_variant_is_as_good_as_the_term(engine):
    add(engine, "door", "Luke", variants=["Pforte"])
    assert (
        translate(engine, "The door is new.", draft="Die Pforte ist neu.") == "Die Pforte ist neu."
    )
    assert translate(engine, "The door is new.", draft="Die Tür ist neu.") == "Die Luke ist neu."


def test_an_untranslatable_term_takes_no_ending(engine):
    add(engine, "Door", untranslatable=True)
    assert translate(engine, "The Door is new.", draft="Die Tür ist neu.") == "Die Door ist neu."


@pytest.mark.parametrize("source", ["door", ""])
@pytest.mark.parametrize("options", [{}, {"draft": "Die Tür ist neu."}, {"prefix": "Die "}])
def test_a_forbidden_word_is_never_written(engine, source, options):
    add(engine, source, "Tür", forbidden=True)
    answer = engine.translate("The door is new.", nbest=10, **options)
    assert not [text for text in (answer.text, *answer.alternatives) if "Tür" in text]


def test_a_word_that_is_forbidden_for_one_source_may_translate_another(engine):
    add(engine, "window", "Tür", forbidden=True)
    assert translate(engine, "The door is new.") == "Die Tür ist neu."


def test_a_change_of_ending_alone_teaches(engine):
    postedit(engine, "The lines are new.", "Die Kommata sind neu.", draft="Die Kommas sind neu.")
    text, draft = "We print the lines today.", "Wir drucken heute die Kommas."
    assert translate(engine, text, draft=draft) == "Wir drucken heute die Kommata."


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("You cannot close the red door today.", "Die rote Tür darf man heute nicht schließen."),
        ("You can never close the red door today.", "Die rote Tür darf man heute nie schließen."),
        ("You can close the red door.", "Die rote Tür darf man schließen."),
    ],
)
def test_a_near_match_does_not_overrule_what_a_draft_says_of_the_difference(engine, text, draft):
    postedit(engine, "You can close the red door today.", "Heute ist die rote Tür zu schließen.")
    answer = translate(engine, text, draft=draft)
    for word in "nicht", "nie", "heute":
        assert (word in answer.lower()) == (word in draft)


@pytest.mark.parametrize(
    ("lang", "text", "formal", "informal"),
    [
        ("de", "Close your window.", "Schließen Sie Ihr Fenster.", "Schließe dein Fenster."),
        ("de", "We thank you.", "Wir danken Ihnen.", "Wir danken dir."),
        ("de", "They are here.", "Sie sind hier.", "Sie sind hier."),
        ("fr", "Close your windows.", "Fermez vos fenêtres.", "Ferme tes fenêtres."),
        ("es", "You can open your file.", "Puede abrir su archivo.", "Puedes abrir tu archivo."),
    ],
)
def test_the_address_can_be_asked_for(lang, text, formal, informal):
    engine = Engine(Model.empty("en", lang))
    assert engine.translate(text, draft=formal, address="informal").text == informal
    assert engine.translate(text, draft=informal, address="informal").text == informal
    assert engine.translate(text, draft=formal, address="formal").text == formal


def test_a_request_outranks_a_preference_and_that_the_nearest_scope(engine):
    def says(document="", **options):
        context = Context(document=document)
        return engine.translate("We thank you.", context, draft="Wir danken Ihnen.", **options).text

    id = engine.learn("Your book is new.", "Dein Buch ist neu.", Context(document="app"))
    engine.learn("Your door is old.", "Ihre Tür ist alt.", Context(document="letter"))
    assert [says("app"), says("letter")] == ["Wir danken dir.", "Wir danken Ihnen."]
    engine.forget(id)
    assert says("app") == "Wir danken Ihnen."
    set_address(engine, "informal")
    assert [says("letter"), says(address="formal")] == ["Wir danken dir.", "Wir danken Ihnen."]
    with pytest.raises(InputError, match="formal or informal"):
        says(address="du")


@pytest.mark.parametrize(
    "target", ["Ein- und Ausgabe", "Luke - neu", "A-", "-", "3/4  Zoll", "(x)"]
)
@pytest.mark.parametrize("draft", [None, "Die Tür ist neu."])
def test_a_term_may_have_any_shape(engine, target, draft):
    add(engine, "door", target)
    assert target.split()[0] in translate(engine, "The door is new.", draft=draft)


def test_a_forbidden_word_costs_a_draft_that_word_alone(engine):
    add(engine, "", "Luke", forbidden=True)
    add(engine, "", "können zumachen", forbidden=True)
    answer = engine.translate("You can close the door.", draft="Sie können die Luke zumachen.")
    assert answer.text == "Sie können die Tür zumachen."
    assert "forbidden" in answer.warnings[0]


def test_a_near_match_leaves_no_word_untranslated_that_the_draft_has():
    engine = Engine(Model.empty("en", "de"))
    engine.learn("Charge the battery.", "Lade den Akku.", mt="Lade die Batterie.")
    answer = translate(engine, "Charge the battery slowly.", draft="Lade langsam die Batterie.")
    assert "langsam" in answer
    assert "slowly" not in answer


def test_nothing_is_lost_if_the_neural_model_cannot_score_or_complete(model):
    drafter = Scripted("Die Tür ist neu.")
    drafter.scorer = drafter.continuer = lambda *_: 1 / 0
    engine = Engine(model, drafter=drafter)
    add(engine, "door", "Luke")
    assert translate(engine, "The door is new.") == "Die Luke ist neu."
    assert translate(engine, "The door is new.", prefix="Die  ").startswith("Die  Luke")
    engine.learn("A zeppelin came.", "Ein Luftschiff kam.", mt="Ein Ballon kam.")
    assert translate(engine, "A zeppelin came.") == "Ein Luftschiff kam."


def test_a_completion_that_is_no_translation_is_not_offered(model):
    drafter = Scripted("Die Tür ist neu.")
    engine = Engine(model, drafter=drafter)
    drafter.continuer = lambda *_: lambda typed: "e Tür ist neu."
    assert translate(engine, "The door is new.", prefix="Dies") == "Diese Tür ist neu."
    drafter.continuer = lambda *_: lambda typed: "king it to the end of a day is what we did."
    assert "we did" not in translate(engine, "The door is old.", prefix="Ta")


def test_with_no_model_to_ask_the_verb_is_still_an_indicative():
    engine, text = Engine(Model.empty("en", "de")), "You can open it."
    answer = engine.translate(text, draft="Sie können es öffnen.", address="informal")
    assert answer.text == "Du kannst es öffnen."


def test_with_no_model_to_ask_an_article_that_the_translator_kept_stays():
    engine = Engine(Model.empty("en", "de"))
    engine.learn("The panel is empty.", "Der Leitstand ist leer.", mt="Der Monitor ist leer.")
    answer = engine.translate("We need the panel.", draft="Wir brauchen den Monitor.")
    assert answer.text == "Wir brauchen den Leitstand."
