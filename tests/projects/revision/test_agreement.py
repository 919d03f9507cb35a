"""With no model at all, the lexicon puts a noun phrase right."""

import pytest

from redraft.engine import Context, Engine, Model
from redraft.projects.revision.terms import rewritten
from redraft.store.terms import new_term


def exchanged(text, old, new, known=(), lang="de", **grammar):
    engine = Engine(Model.empty("en", lang))
    for sentence in known:
        engine.learn("Something else.", sentence)
    engine.replica.put_terms([term := new_term(engine.model.languages, "thing", new, **grammar)])
    return rewritten(engine, "The thing.", text, Context(), term, [old])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Die neue Pumpe läuft.", "Der neue Motor läuft."),
        ("Prüfen Sie die neue Pumpe.", "Prüfen Sie den neuen Motor."),
        ("Das ist eine sehr alte Pumpe.", "Das ist ein sehr alter Motor."),
        ("Es läuft mit einer neuen Pumpe.", "Es läuft mit einem neuen Motor."),
        ("Der Preis dieser Pumpe sinkt.", "Der Preis dieses Motors sinkt."),
        ("Gehen Sie zur Pumpe.", "Gehen Sie zum Motor."),
        ("Es steckt in der „Pumpe“.", "Es steckt im „Motor“."),
        ("Es steckt in <b>der Pumpe</b>.", "Es steckt in <b>dem Motor</b>."),
        ("Für Ihre Wasserpumpe, die leckt.", "Für Ihren Wassermotor, der leckt."),
        ("Um die Pumpe zu öffnen, die Sie sehen.", "Um den Motor zu öffnen, den Sie sehen."),
        ("Nimm die Pumpe, die Düse und mehr.", "Nimm den Motor, die Düse und mehr."),
        ("Mit den alten Pumpen.", "Mit den alten Motoren."),
    ],
)
def test_the_old_phrase_tells_the_case(before, after):
    assert exchanged(before, "Pumpe", "Motor") == after


def test_a_weak_noun_takes_an_ending():
    assert exchanged("Frag die Person.", "Person", "Kunde") == "Frag den Kunden."


def test_a_gender_comes_from_the_term_the_post_edits_or_a_suffix():
    known = ["Stoppe das Skid."]
    assert exchanged("Prüfe die Pumpe.", "Pumpe", "Skid", known=known) == "Prüfe das Skid."
    assert exchanged("Prüfe die Pumpe.", "Pumpe", "Skid", gender="Masc") == "Prüfe den Skid."
    assert exchanged("Es liegt im Paket.", "Paket", "Lieferung") == "Es liegt in der Lieferung."


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("Mail", "Nachricht", "Sende eine Mail.", "Sende eine Nachricht."),
        ("Konto", "Mandant", "Das Konto ist leer.", "Der Mandant ist leer."),
        ("Konto", "Mandant", "Der Name des Kontos", "Der Name des Mandanten"),
        ("Platte", "Laufwerk", "Wähle die interne Platte.", "Wähle das interne Laufwerk."),
        ("Person", "Architekt", "Sprich mit der Person.", "Sprich mit dem Architekten."),
        ("Quelle", "Quellcode", "Arbeite mit der Quelle.", "Arbeite mit dem Quellcode."),
        ("Rechnung", "Beleg", "Jede Rechnung hat ihre Nummer.", "Jeder Beleg hat seine Nummer."),
        (
            "Rechnung",
            "Beleg",
            "Prüfe die erste und die zweite Rechnung.",
            "Prüfe den ersten und den zweiten Beleg.",
        ),
    ],
)
def test_every_word_that_agreed_with_the_old_noun_follows(old, new, before, after):
    assert exchanged(before, old, new) == after


def test_the_same_holds_in_another_language():
    text = exchanged("Откройте эту папку.", "папка", "каталог", lang="ru")
    assert text == "Откройте этот каталог."
