"""Languages whose words no spaces show, from the term to the check."""

import pytest

from redraft.engine import Engine, Model
from redraft.language.segmenters import missing_extra, segmentation
from redraft.text.rendering.particles import fit_particles
from redraft.text.tokens.tokenizer import tokenize

korean = pytest.mark.skipif(bool(missing_extra("ko")), reason="needs the extra `korean`")


@korean
def test_korean_nouns_are_parted_from_what_leans_on_them():
    words = [token.surface for token in tokenize("Redraft에서 고양이의 평가를 엽니다", "ko")]
    assert words == ["Redraft", "에서", "고양이", "의", "평가", "를", "엽니다"]


@korean
@pytest.mark.parametrize(
    ("text", "fitted"),
    [
        ("파일를 폴더으로 옮깁니다.", "파일을 폴더로 옮깁니다."),
        ("설정로 문서이 파일으로", "설정으로 문서가 파일로"),
        ("고양이 나이 국가 효과 경로", "고양이 나이 국가 효과 경로"),
    ],
)
def test_a_particle_follows_the_sound_before_it(text, fitted):
    assert fit_particles(text, "ko") == fitted


@pytest.mark.parametrize(
    ("lang", "term", "text", "is_there"),
    [
        ("ja", "京都", "京都に行きます。", True),
        ("ja", "京都", "東京都に行きます。", False),
        ("ja", "ダイアログ", "メッセージダイアログを開きます。", True),  # It is cut in three there.
        ("ja", "削除する", "画像が削除されました。", True),
        ("th", "ปิด", "ปิดแฟ้มข้อมูล", True),
        ("th", "ปิด", "เปิดแฟ้มข้อมูล", False),
        pytest.param("ko", "파일", "파일을 여십시오.", True, marks=korean),
        pytest.param("ko", "고양", "고양이를 봅니다.", False, marks=korean),
    ],
)
def test_a_term_is_found_as_whole_words(lang, term, text, is_there):
    engine = Engine(Model.empty(lang, "en"))
    engine.add_terms([(term, "gadget")])
    assert ("gadget" in engine.translate(text).text.lower()) == is_there


def test_only_new_segmenters_are_recorded():
    assert [segmentation(("en", lang)) for lang in ("de", "zh", "ja")] == ["", "", "icu"]


@korean
def test_a_name_in_the_draft_keeps_its_ending():
    assert fit_particles("메이테이 파일를", "ko", "메이테이 문서를") == "메이테이 파일을"


@pytest.mark.parametrize(
    ("target", "text", "is_put_in"),
    [
        ("消去する", "Delete the file.", True),
        ("消す", "Delete the file.", False),
        ("消す", "Delete", True),
    ],
)
def test_a_verb_is_put_in_only_where_it_needs_no_new_ending(target, text, is_put_in):
    engine = Engine(Model.empty("en", "ja"))
    engine.add_terms([("delete", target)])
    answer = engine.translate(text)
    assert (target[:2] in answer.text, not answer.warnings) == (is_put_in, is_put_in)
