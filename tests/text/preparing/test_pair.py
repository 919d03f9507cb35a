import pytest

from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from redraft.text.tokens.tokenizer import tokenize
from redraft.text.words.case import Truecaser

GERMAN = Truecaser.train(
    tokenize(text, "de")
    for text in ["Bitte schließe die Tür, wenn sie offen ist", "SO IST DIE TÜR", "Tür. Offen"]
)


def pair(source, target, lang="de", truecaser=GERMAN):
    return make_pair(Source(source, "en"), target, lang, truecaser)


@pytest.mark.parametrize(
    ("source", "target", "forms"),
    [
        ("Close the door.", "Schließe die Tür.", "schließe die Tür ￭."),
        ("Door open", "Tür offen", "Tür offen"),
        ("Beacon", "Beacon", "Beacon"),
        ("Open. Close!", "Offen. Schließe!", "offen ￭. schließe ￭!"),
        ('So, "Open."', "So: „Offen.“", "so ￭: „￭ offen ￭. ￭“"),
        ("1. Close", "1. Schließe", "⟦number⟧ ￭.￮ schließe"),
        ("THE DOOR IS HEAVY", "DIE TÜR IST SCHWER", "die Tür ist schwer"),
        ("You are", "Sie sind", "Sie sind"),
        ("They are", "Sie sind", "sie sind"),
        ("six or 7", "6 oder 7", "6 oder ⟦number⟧"),
        ("a (10km)", 'ein ("10km")', 'ein (￭ "￭ ⟦number⟧ ￭km ￭" ￭)'),
        ("x", "x\u00a0: %s", "x \u00a0: ⟦placeholder⟧"),
    ],
)
def test_target_forms(source, target, forms):
    assert pair(source, target).target == forms.split(" ")


def test_function_words_lose_their_capital_before_anything_is_known():
    assert pair("The house", "Das Haus", truecaser=Truecaser()).target == ["das", "Haus"]


@pytest.mark.parametrize("written", ["1.686", "1 686", "1\u202f686", "1686", "１６８６", "١٦٨٦"])
def test_numbers_pair_by_their_digits(written):
    assert pair("%s has 1,686 of 7", f"7 hat {written} von %s").anchors == [(0, 4), (2, 2), (4, 0)]


def test_tags_on_both_sides_give_zones():
    zones = pair("<b>Save</b> the <i>new file</i>", "Die <i>Datei</i> <b>speichern</b>").zones
    assert zones == [((0, 1), (2, 3)), ((2, 4), (1, 2))]


def test_a_truecaser_survives_saving(tmp_path):
    GERMAN.save(tmp_path / "case.json")
    loaded = Truecaser.load(tmp_path / "case.json")
    assert [loaded.usual(word) for word in ("TÜR", "Offen", "Haus")] == ["Tür", "offen", None]
