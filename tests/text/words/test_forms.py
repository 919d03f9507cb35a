import pytest

from redraft.text.words.forms import is_content_word, same_stem


@pytest.mark.parametrize(
    ("word", "lang", "expected"),
    [
        *[("ai", "en", True), ("KI", "de-AT", True), ("数据", "zh", True), ("kot", "pl", True)],
        *[("up", "en", False), ("Die", "de", False), ("na", "pl", False), ("￭'s", "en", False)],
    ],
)
def test_content_words(word, lang, expected):
    assert is_content_word(word, lang) == expected


def test_an_ending_makes_no_new_stem():
    assert same_stem("Datei", "dateien")
    assert not same_stem("Datei", "Datenbank")
