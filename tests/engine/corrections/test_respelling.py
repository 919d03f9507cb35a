import pytest

from redraft.engine import Engine, Model
from redraft.engine.corrections.respelling import find_respellings
from redraft.memory.lesson import Respelling
from tests.engine.editing import translate


@pytest.mark.parametrize(
    ("draft", "target", "expected"),
    [
        ("Sende eine Email.", "Sende eine E-Mail.", [("word", "Email", "E-Mail")]),
        ("Obst, z.B. Äpfel", "Obst, z. B. Äpfel", [("word", "z.B", "z. B")]),
        ("Die Straße", "Die Strasse", [("word", "Straße", "Strasse"), ("letters", "ß", "ss")]),
        ("Geh hin, und warte", "Geh hin und warte", [("gap", ", und", " und")]),
        ('Wähle "Neu" aus', "Wähle „Neu“ aus", [("quotes", '"…"', "„…“")]),
        ("Die Tür ist neu.", "Die Pforte ist neu.", []),
        ("Es sind 1,000 Stück", "Es sind 1.000 Stück", []),
    ],
)
def test_a_respelling_leaves_each_word_the_word_that_it_was(draft, target, expected):
    assert find_respellings(draft, target, "de") == tuple(Respelling(*each) for each in expected)


def taught(*pairs, lang="de"):
    engine = Engine(Model.empty("en", lang))
    for n, (draft, target) in enumerate(pairs):
        engine.learn(f"Sentence {'x' * (n + 1)}", target, draft=draft)
    return engine


def test_one_respelled_word_holds_until_its_old_form_is_let_stand():
    pairs = [("Sende eine Email.", "Sende eine E-Mail.")]
    text, draft = "The mail has come.", "Die Email ist da."
    assert translate(taught(*pairs), text, draft=draft) == "Die E-Mail ist da."
    pairs.append(("Lies die Email.", "Lies die Email."))
    assert translate(taught(*pairs), text, draft=draft) == draft


def test_a_letter_needs_two_postedits_and_then_holds_in_any_word():
    pairs = [("Die Straße", "Die Strasse"), ("Der Fuß", "Der Fuss")]
    text, draft = "The size is right.", "Die Größe stimmt."
    assert translate(taught(pairs[0]), text, draft=draft) == draft
    assert translate(taught(*pairs), text, draft=draft) == "Die Grösse stimmt."


def test_a_space_before_a_mark_is_learned():
    pairs = [(f"{word}: oui", f"{word}\u00a0: oui") for word in ("Note", "Nom")]
    engine = taught(*pairs, lang="fr")
    assert translate(engine, "Result: none", draft="Résultat: aucun") == "Résultat\u00a0: aucun"


def test_quotes_are_learned_and_those_of_a_tag_stay():
    engine = taught(('Wähle "Neu" aus', "Wähle „Neu“ aus"))
    text, draft = 'Press "Go" <img alt="Go"/>', 'Drücke "Los" <img alt="Go"/>'
    assert translate(engine, text, draft=draft) == 'Drücke „Los“ <img alt="Go"/>'
