import pytest

from redraft.language.address import Address, manners
from redraft.language.lexicon import lexicon


def verbs(lang, word, wanted, is_command):
    return manners(lang).verbs(lexicon(lang).read_as(word, "verb"), wanted, is_command=is_command)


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
    assert manners(lang).shown_by(source, "en", target, mt) is address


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
    assert informal.lower() in verbs(lang, formal, Address.INFORMAL, command)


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
        assert verbs("de", formal, Address.INFORMAL, command) == [form]
        assert verbs("de", form, Address.FORMAL, command) == [formal]
