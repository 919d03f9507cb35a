import pytest

from redraft.engine.wishes.wording import Wording


@pytest.mark.parametrize(
    ("text", "lang", "term", "has"),
    [
        ("Der Lukengriff ist neu.", "de", "Luke", True),
        ("Der Türgriff ist neu.", "de", "Luke", False),
        ("파일을 여세요.", "ko", "파일", True),
        ("폴더를 여세요.", "ko", "파일", False),
        ("ファイルを削除します。", "ja", "削除する", True),
    ],
)
def test_a_text_has_a_term_in_any_form_and_within_affixes(text, lang, term, has):
    assert Wording(text, lang).has(term) == has


def test_a_name_has_no_other_form():
    wording = Wording("Die Luken sind neu.", "de")
    assert wording.has("Luke")
    assert not wording.has("Luke", verbatim=True)
