"""What is applied, what is offered and what is left alone, with no neural model at all."""

import pytest

from redraft.engine import Context, Engine, Model
from redraft.store.records import IMPORTED
from tests.engine.editing import translate
from tests.toy import NOUNS

TEXT, DRAFT = "You can close the door.", "Sie können die Tür schließen."


def correct(engine, noun, old, new, context=Context(), **fields):  # noqa: B008
    """A post-edit that changes the noun of a draft, and its adjective too."""
    source, draft = f"The {noun} is new.", f"Die {old} ist neu."
    return engine.learn(source, f"Die {new} ist ganz neu.", context, draft=draft, **fields)


@pytest.fixture
def fickle(engine):
    """Its translators have taken back each of their corrections."""
    for noun, (nomen, _) in list(NOUNS.items())[2:8]:
        draft = f"Die {nomen} ist neu."
        engine.learn(f"The {noun} is new.", draft.replace(nomen, nomen[::-1].title()), draft=draft)
        for adjective, word in ("old", "alt"), ("red", "rot"):
            draft = f"Die {nomen} ist {word}."
            engine.learn(f"The {noun} is {adjective}.", draft, draft=draft)
    return engine


def pass_over(engine):
    engine.learn("We open the door.", "Wir öffnen die Tür.", draft="Wir öffnen die Tür.")


def test_a_correction_that_was_passed_over_is_no_longer_applied(engine):
    correct(engine, "door", "Tür", "Pforte")
    assert "Pforte" in translate(engine, TEXT, draft=DRAFT)
    pass_over(engine)
    assert translate(engine, TEXT, draft=DRAFT) == DRAFT


def test_a_correction_that_is_not_applied_is_a_hint_and_taking_it_counts(fickle):
    pass_over(fickle)
    pass_over(fickle)
    source, draft = "We see the door today.", "Wir sehen heute die Tür."
    id = fickle.learn(source, "Heute sehen wir die Pforte.", draft=draft)
    answer = fickle.translate(TEXT, draft=DRAFT)
    [hint] = answer.hints
    assert (answer.text, hint.old, hint.new, hint.postedits) == (DRAFT, "Tür", "Pforte", [id])
    assert answer.text[slice(*hint.span)] == "Tür"

    for verb, form in ("print", "drucken"), ("open", "öffnen"), ("need", "brauchen"):
        draft = f"Sie können die Tür {form}."
        fickle.learn(f"You can {verb} the door.", draft.replace("Tür", "Pforte"), draft=draft)
    answer = fickle.translate(TEXT, draft=DRAFT)
    assert (answer.text, answer.hints) == ("Sie können die Pforte schließen.", [])


def test_a_new_document_of_a_fickle_team_keeps_its_own_correction(fickle):
    manual = Context(document="manual")
    for _ in range(3):
        pass_over(fickle)
    correct(fickle, "door", "Tür", "Pforte", manual)
    assert "Pforte" in translate(fickle, TEXT, manual, draft=DRAFT)


def test_one_variant_of_an_imported_memory_overrules_nothing(engine):
    for n, word in enumerate(["Tür"] * 5 + ["Pforte"]):
        engine.learn(f"The door has {n} lines.", f"Die {word} hat {n} Zeilen.", id=f"{IMPORTED}{n}")
    assert translate(engine, TEXT, draft=DRAFT) == DRAFT


def test_with_no_aligner_a_reworded_postedit_teaches_no_correction():
    engine = Engine(Model.empty("en", "de"))
    engine.learn(
        "The pressure must be checked by the driver before each trip.",
        "Der Fahrzeugführer prüft vor jeder Tour den Luftdruck.",
        draft="Der Druck muss vom Fahrer vor jeder Fahrt kontrolliert werden.",
    )
    draft = "Senken Sie den Druck."
    assert translate(engine, "Lower the pressure.", draft=draft) == draft


def test_with_no_aligner_a_light_edit_replaces_only_the_word_that_it_rejected():
    engine = Engine(Model.empty("en", "de"))
    engine.learn("The invoice is new.", "Die Faktura ist neu.", draft="Die Rechnung ist neu.")
    text, draft = "We paid your invoice yesterday.", "Gestern haben wir Ihre Rechnung bezahlt."
    assert translate(engine, text, draft=draft) == draft.replace("Rechnung", "Faktura")
    other = draft.replace("Rechnung", "Forderung")
    assert translate(engine, text, draft=other) == other


def test_a_near_match_lends_no_word_that_only_its_own_source_has(engine):
    engine.learn("We must close the red door now.", "Wir müssen jetzt die rote Tür zumachen.")
    draft = "Wir müssen die blaue Tür jetzt schließen."
    text = translate(engine, "We must close the blue door now.", draft=draft)
    assert "blaue" in text
    assert "rot" not in text


def test_a_formal_habit_leaves_formal_commands_alone():
    engine = Engine(Model.empty("en", "es"))
    engine.learn("You can open your file.", "Usted puede abrir su archivo.")
    for text, draft in (
        ("Create a list.", "Cree una lista."),
        ("Use the list.", "Utilice la lista."),
    ):
        assert translate(engine, text, draft=draft) == draft


@pytest.mark.parametrize("marker", ["2) ", "2. ", "a) ", "- "])
def test_the_marker_of_a_list_comes_once(engine, marker):
    assert translate(engine, marker + TEXT, draft=marker + DRAFT) == marker + DRAFT
