"""Omissions, additions and changed negations."""

import pytest

from redraft.engine import Engine, Model
from tests.engine.drafters import Scripted
from tests.neural.pretrained import encoders

SOURCE = "After each wash, clean the filter with warm water and close the door."
TARGET = "Reinigen Sie nach jeder Wäsche den Filter mit warmem Wasser und schließen Sie die Tür."


def found(source, target, lang="de", **parts):
    engine = Engine(Model.empty("en", lang), **parts)
    return [(it.check, it.subject) for it in engine.check(source, target)]


@pytest.mark.parametrize(
    ("source", "target", "lang", "words"),
    [
        ("Do not open the door.", "Öffnen Sie die Tür.", "de", "Do not open"),
        ("Open the door.", "Öffnen Sie die Tür nicht.", "de", "Tür nicht"),
        ("You can't save it.", "Vous pouvez l'enregistrer.", "fr", "can't save"),
        ("Never touch it.", "Трогайте его.", "ru", "Never touch"),
        ("It is not red and not blue.", "Es ist nicht rot, und nicht blau.", "de", None),
        ("Do not open it.", "Ne l'ouvrez pas.", "fr", None),
        ("The file is not valid.", "Die Datei ist ungültig.", "de", None),
        ("Unable to save.", "Speichern nicht möglich.", "de", None),
        ("It has two doors.", "Elle n'a que deux portes.", "fr", None),
        ("Not only doors open.", "Auch anderes als Türen öffnet sich.", "de", None),
        ("Do not open it.", "開けないでください。", "ja", None),
    ],
)
def test_a_changed_negation_is_named(source, target, lang, words):
    assert found(source, target, lang) == ([("negation", words)] if words else [])


def test_an_omission_and_an_addition_name_their_words():
    parts = {"encoders": encoders()}
    assert found(SOURCE, TARGET, **parts) == []
    lacking = TARGET.replace(" mit warmem Wasser", "")
    assert found(SOURCE, lacking, **parts) == [("omission", "with warm water")]
    longer = TARGET.replace(" und", " und einer weichen Bürste aus Holz und")
    [(check, words)] = found(SOURCE, longer, **parts)
    assert check == "addition"
    assert "Bürste aus Holz" in words


def test_a_lost_sentence_is_found_among_sound_ones():
    source = f"{SOURCE} Children must stay away from the hot machine. Thank you."
    [(check, words)] = found(source, f"{TARGET} Vielen Dank.", encoders=encoders())
    assert check == "omission"
    assert "hot machine" in words


def test_a_faulty_post_edit_does_not_vouch_for_itself():
    engine = Engine(Model.empty("en", "de"), encoders=encoders())
    lacking = TARGET.replace(" mit warmem Wasser", "")
    for _ in range(3):
        engine.learn(SOURCE, lacking)
    assert [it.check for it in engine.check(SOURCE, lacking)] == ["omission"]


def test_with_no_encoder_only_a_gross_omission_is_found():
    assert found(SOURCE, TARGET.replace(" mit warmem Wasser", "")) == []
    assert [check for check, _ in found(SOURCE, "Reinigen Sie den Filter.")] == ["omission"]


def test_a_translation_carries_its_findings():
    made = Engine(Model.empty("en", "de")).translate("Do not open it.", draft="Öffnen Sie es.")
    assert [it.check for it in made.findings] == ["negation"]
    assert made.expected_edit_rate >= 0.5


def test_our_own_draft_is_made_again_once_and_stays_if_that_is_no_better():
    def made(*drafts):
        engine = Engine(Model.empty("en", "de"), drafter=Scripted(*drafts))
        return engine.translate("Do not open the door.")

    wrong, right = "Öffnen Sie die Tür.", "Öffnen Sie die Tür nicht."
    assert (made(wrong, right).text, made(wrong, right).findings) == (right, [])
    kept = made(wrong, "Machen Sie die Tür auf.", right)
    assert (kept.text, [it.check for it in kept.findings]) == (wrong, ["negation"])


def test_a_word_that_has_gone_into_its_neighbours_compound_is_not_left_out():
    source = "The watering schedule for your greenhouse has been saved."
    target = "Der Gießplan für Ihr Gewächshaus wurde gespeichert."
    assert found(source, target, encoders=encoders()) == []
