import pytest

from redraft.language.morphology import morphology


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
    assert (words.forms("猫"), words.base("猫")) == (("猫",), "猫")


@pytest.mark.parametrize(("plural", "singular"), [("shelves", "shelf"), ("lenses", "lens")])
def test_a_plural_that_the_dictionary_misfiles_has_its_singular(plural, singular):
    assert singular in morphology("en").lemmas(plural)
