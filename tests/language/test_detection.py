import pytest

from redraft.language.detection import are_wrong_language, is_wrong_language

SOURCE = "Close the door before you leave."


@pytest.mark.parametrize(
    ("source", "translation", "lang", "is_wrong"),
    [
        (SOURCE, "Zamknij drzwi, zanim wyjdziesz.", "pl", False),
        (SOURCE, "Zamknij drzwi, zanim wyjdziesz.", "hu", True),
        (SOURCE, "Lukk døren før du går.", "nb-NO", False),
        (SOURCE, "Stäng dörren innan du går härifrån.", "fi", True),
        (SOURCE, "Kapını bağlayın.", "az-Cyrl", False),
        (SOURCE, "Pasim dua bipo yu go.", "tpi", False),
        (SOURCE, SOURCE, "ja", True),
        (SOURCE, SOURCE, "en-US", False),
        ("出かける前にドアを閉める。", "出かける前にドアを閉める。", "de", True),
        ("Visual Studio Code", "Visual Studio Code", "ru", False),
        ("Read The lord of the rings.", "Lies The lord of the rings.", "de", False),
    ],
)
def test_a_draft(source, translation, lang, is_wrong):
    assert is_wrong_language(source, translation, ("en", lang)) == is_wrong


def test_a_file_is_judged_by_most_of_its_text():
    polish, dutch = "Zamknij drzwi, zanim wyjdziesz z domu.", "Sluit de deur voordat je weggaat."
    pairs = [(SOURCE, polish)] * 10 + [(SOURCE, dutch)] * 2
    assert [are_wrong_language(pairs, lang) for lang in ("pl", "nl")] == [False, True]
    assert not are_wrong_language([], "pl")
