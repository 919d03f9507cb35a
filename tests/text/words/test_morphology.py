import pytest

from redraft.text.words.address import Address, manners
from redraft.text.words.morphology import morphology


@pytest.mark.parametrize(
    ("word", "part", "holds"),
    [
        ("Toren", "Tor", True),
        ("Akkuabdeckung", "Akku", True),
        ("Ersatzakkus", "Akku", True),
        ("Stationsname", "Station", True),
        ("Brühgruppen", "Brühgruppe", True),
        ("Zellbereich", "Zelle", True),
        ("Sprachauswahl", "Sprache", True),
        ("Adressbuch", "Adresse", True),
        ("Buchdeckel", "Buche", False),
        ("automatisch", "Automat", False),
        ("Torte", "Tor", False),
        ("Benutzerin", "Benutzer", False),
    ],
)
def test_a_word_holds_a_lemma_as_a_form_or_in_a_compound(word, part, holds):
    assert morphology("de-AT").contains(word, part) == holds


def test_a_compound_that_no_dictionary_has_inflects_as_its_head():
    words = morphology("de")
    assert "Brühbehälters" in words.forms("Brühbehälter")
    assert words.base("Brühbehältern") == "Brühbehälter"


def test_a_language_with_no_dictionary_has_no_other_forms():
    words = morphology("ja")
    assert (words.forms("猫"), words.endings("猫"), words.base("猫")) == (("猫",), (), "猫")


@pytest.mark.parametrize(
    ("lang", "source", "target", "mt", "address"),
    [
        ("de", "You can go.", "Du kannst gehen.", None, Address.INFORMAL),
        ("de", "You can go.", "Sie können gehen.", None, Address.FORMAL),
        ("de", "They can go.", "Sie können gehen.", None, None),
        ("de", "Close it.", "Schließen Sie es.", None, Address.FORMAL),
        ("de", "Close it.", "Schließe es.", "Schließen Sie es.", Address.INFORMAL),
        ("de", "Close it.", "Bitte schließen.", "Schließen Sie es.", None),
        ("fr", "Your file", "Votre fichier", None, Address.FORMAL),
        ("fr", "Close it.", "Ferme la porte.", "Fermez la porte.", Address.INFORMAL),
        ("es", "Your file", "Su archivo", None, Address.FORMAL),
        ("es", "His file", "Su archivo", None, None),
        ("es", "Your file", "Tu archivo", None, Address.INFORMAL),
    ],
)
def test_the_address_that_a_postedit_shows(lang, source, target, mt, address):
    assert manners(lang).shown_by(source, target, mt) is address


@pytest.mark.parametrize(
    ("lang", "formal", "command", "informal"),
    [
        ("de", "Lesen", True, "Lies"),
        ("de", "Reinigen", True, "Reinige"),
        ("de", "Gehen", True, "Gehe"),
        ("de", "schicken", False, "schickst"),
        ("de", "sind", False, "bist"),
        ("fr", "Fermez", True, "Ferme"),
        ("fr", "devez", False, "dois"),
        ("es", "puede", False, "puedes"),
    ],
)
def test_a_verbs_informal_form_is_among_the_options(lang, formal, command, informal):
    assert informal in manners(lang).verbs(formal, Address.INFORMAL, command=command)


@pytest.mark.parametrize(
    "row",
    [
        "lassen lass lässt",
        "löschen lösche löschst",
        "nehmen nimm nimmst",
        "lesen lies liest",
        "halten halte hältst",
        "sichern sichere sicherst",
        "wechseln wechsle wechselst",
        "legen lege legst",
    ],
)
def test_a_german_verb_has_one_form_for_each_address_and_mood(row):
    formal, *informal = row.split()
    for command, form in zip((True, False), informal, strict=True):
        assert manners("de").verbs(formal, Address.INFORMAL, command=command) == [form]
        assert manners("de").verbs(form, Address.FORMAL, command=command) == [formal]


@pytest.mark.parametrize(
    ("lang", "word", "other"),
    [("de", "einen", "ein"), ("de", "beschädigtes", "beschädigte"), ("fr", "livrées", "livrés")],
)
def test_an_ending_that_the_dictionary_files_elsewhere_is_found(lang, word, other):
    assert other in morphology(lang).endings(word)


@pytest.mark.parametrize(("plural", "singular"), [("shelves", "shelf"), ("lenses", "lens")])
def test_a_plural_that_the_dictionary_misfiles_has_its_singular(plural, singular):
    assert singular in morphology("en").lemmas(plural)
