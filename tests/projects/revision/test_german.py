"""With no model at all, a German noun phrase is put right by rule."""

import pytest

from redraft.engine import Context, Engine, Model
from redraft.projects.revision.declension import plural
from redraft.projects.revision.terms import rewritten
from redraft.store.terms import new_term


def exchanged(text, old, new, article=None, known=()):
    engine = Engine(Model.empty("en", "de"))
    for sentence in known:
        engine.learn("Something else.", sentence)
    engine.replica.put_terms([term := new_term(engine.model.languages, "thing", new)])
    return rewritten(engine, "The thing.", text, Context(), term, [old], article)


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
    assert exchanged(before, "Pumpe", "Motor", "der") == after


def test_a_weak_noun_takes_an_ending():
    assert exchanged("Frag die Person.", "Person", "Kunde", "der") == "Frag den Kunden."


def test_a_gender_comes_from_post_edits_or_from_a_suffix():
    known = ["Stoppe das Aggregat."]
    assert exchanged("Prüfe die Pumpe.", "Pumpe", "Aggregat", known=known) == "Prüfe das Aggregat."
    assert exchanged("Es liegt im Paket.", "Paket", "Lieferung") == "Es liegt in der Lieferung."


@pytest.mark.parametrize(
    "forms",
    [
        "Ventil Ventile Ventilen",
        "Vertrag Verträge Verträgen",
        "Kind Kinder Kindern",
        "Rechner Rechner Rechnern",
        "Maske Masken Masken",
        "Lieferung Lieferungen Lieferungen",
        "Auto Autos Autos",
        "Kunde Kunden Kunden",
        "Zeichen Zeichen Zeichen",
    ],
)
def test_plurals(forms):
    noun, *expected = forms.split()
    assert [plural(noun, is_dative=is_dative) for is_dative in (False, True)] == expected
