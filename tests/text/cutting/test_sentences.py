import pytest
from hypothesis import given

from redraft.text.cutting.sentences import split_clauses, split_lines, split_sentences
from tests.text.tokens.test_tokenizer import LANGUAGES, TEXTS


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "It rains. |We stay! |Do you? |Yes."),
        ("en", "Dr. J. R. Smith of the U.S. Army, e.g. Tom, saw No. 5 and Fig. 2."),
        ("en", '"Why?" he said. |"Because." |(It is so.) |Fine.'),
        ("en", "1. Open the file. |It has 3.5 pages... or not"),
        ("en", "The cake is ready. 😆 |We eat at noon."),
        ("en", "See example.org/a.B?cd. |Then `a. B` runs."),
        ("en", "<b>One. Two.</b> |<i>Three.</i> |Four."),
        ("en", "{n, plural,\n one {One. File.}\n other {Many. Files.}}"),
        ("en", "Good morning\r\n\r\n|see you\u2028|soon"),
        ("en", "<p>One\n|two. |Three</p>"),
        ("de", "Am 3. Mai kam z. B. Herr Ott bzw. Frau Ott. |Das war 1990. |Gut."),
        ("fr", "«\u00a0Viens.\u00a0» |Il vient\u00a0! |Bien."),
        ("es", "Hola. |¿Qué tal, Sra. Ruiz?"),
        ("zh", "他说：“好。”|我们走吧！|“行。”"),
        ("ar", "هل أنت هنا؟ |نعم. |قال د. أحمد ذلك."),
        ("hi", "यह घर है। |वह बड़ा है।"),
    ],
)
def test_cuts(lang, marked):
    text = marked.replace("|", "")
    sentences = [text[start:end] for start, end in split_sentences(text, lang)]
    assert sentences == [sentence.strip() for sentence in marked.split("|")]


def test_lines_break_only_outside_markup():
    lines = ["One. Two", '<a\nid="1">x</a>', "{n, plural,\n other {#}\n}"]
    text = "\r\n ".join(lines)
    assert [text[start:end] for start, end in split_lines(text, "en")] == lines


@pytest.mark.parametrize(
    "marked", ["a b c, |d e f g h |i", "a b {n, plural, one {c d e} other {f g}} |h i j"]
)
def test_clauses(marked):
    text = marked.replace("|", "")
    clauses = [text[start:end] for start, end in split_clauses(text, "en", 5)]
    assert clauses == marked.split(" |")


@given(TEXTS, LANGUAGES)
def test_only_whitespace_is_left_out(text, lang):
    position = 0
    for start, end in split_sentences(text, lang):
        assert position <= start < end
        assert not text[position:start].strip()
        position = end
    assert not text[position:].strip()


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("ja", ["彼は「行きます。」と言った。", "「はい。」", "「いいえ。」"]),
        ("fr", ["Il a dit : « Stop. »", "Puis il est parti."]),
        ("fr", ["« Stop ! » dit-il.", "« Non. »"]),
        ("de", ["Er ging.", "»Halt«, rief sie."]),
        (
            "en",
            [
                "It costs $5 excl. VAT.",
                "See Chap. 12 and Sect. IV now.",
                "He is a good chap.",
                "Go.",
            ],
        ),
        ("pt", ["São aprox. 300 metros.", "Vamos."]),
        ("de", ["Das gilt lt. Vertrag sofort.", "Gut."]),
        ("sv", ["Vi såg bl.a. Stockholm.", "Bra."]),
    ],
)
def test_quotations_and_abbreviations_end_no_sentence(lang, sentences):
    text = ("" if lang == "ja" else " ").join(sentences)
    assert [text[start:end] for start, end in split_sentences(text, lang)] == sentences
