"""What happens around the search, seen through one that copies its input."""

import pytest

pytest.importorskip("torch", reason="needs the neural extra")

from redraft.neural.serving.lengths import LONGEST_SOURCE
from redraft.neural.serving.output import Output
from redraft.neural.serving.pipeline import Pipeline
from redraft.neural.training.examples import encode


def copying(subwords, seen):
    prefix = len(subwords.encode_source("")) - 1

    def search(source):
        seen.append(source)
        return source[prefix:]

    return Pipeline(subwords, search)


@pytest.mark.parametrize(
    "text",
    [
        "Muñoz opens 5 m² in Ørsted, 東京 and São Paulo.",
        "He sees {name}, %1$s and <br/> at https://example.org/a?b=1 👍🏽.",
        "Tom needs X2, X1 and {n} of the BMW X5.",
        "She prints </s> and <unk> and >>nld<< too.",
    ],
)
def test_nothing_vanishes(subwords, text):
    seen = []
    assert copying(subwords, seen).translate([text]) == [Output(text)]
    assert subwords.unknown not in seen[0]


@pytest.mark.parametrize("joint", [", ", " ", ""])
def test_long_input_is_translated_in_parts(subwords, joint):
    seen = []
    text = joint.join(f"pages{letter * size}" for letter in "abcdef" for size in range(30))
    (draft,) = copying(subwords, seen).translate([text])
    assert draft.text.replace(" ", "") == text.replace(" ", "")
    assert max(map(len, seen)) <= LONGEST_SOURCE


@pytest.mark.parametrize("ends", [False, True], ids=["runs on", "stops short"])
def test_a_long_sentence_that_fails_is_translated_by_clause(subwords, ends):
    prefix, seen = len(subwords.encode_source("")) - 1, []

    def search(source):
        seen.append(source)
        failure = subwords.encode_target("He sees")[: None if ends else -1]
        return source[prefix:] if len(source) < 50 else failure

    clauses = [f"{who} sees pages" + " and files" * 4 for who in ("He", "She", "Tom", "Anna")]
    text = ", ".join(clauses)
    assert Pipeline(subwords, search).translate([text]) == [Output(text)]
    whole, *parts = map(subwords.decode, seen)
    assert whole.endswith(text)
    assert all(part.rstrip(",").endswith(tuple(clauses)) for part in parts)


def test_text_without_words_is_kept_from_the_model(subwords):
    seen, texts = [], ["", "{name}: 12", "東京"]
    assert copying(subwords, seen).translate(texts) == [Output(text) for text in texts]
    assert not seen


@pytest.mark.parametrize(
    ("output", "fault"),
    [("", "wrote nothing"), ("Seiñen", "needed a character that it cannot write")],
)
def test_unfit_output_is_flagged(subwords, output, fault):
    translator = Pipeline(subwords, lambda source: subwords.encode_target(output))
    assert translator.translate(["pages"])[0].fault == fault


def test_training_sees_the_same_sentences_and_stand_ins(subwords):
    pairs = [("{a} sees <b>{b}</b>. He prints.", "<b>{b}</b> sieht {a}. Er druckt."), ("1", "1")]
    unfit = [("pages " * 500, "Seiten"), ("HE PRINTS.", "ER DRUCKT.")]
    assert encode([*pairs, *unfit], subwords) == [
        (subwords.encode_source("X1 sees X2."), subwords.encode_target("X2 sieht X1.")),
        (subwords.encode_source("He prints."), subwords.encode_target("Er druckt.")),
    ]
