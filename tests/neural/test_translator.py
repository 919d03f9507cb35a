"""What happens around the search, seen through one that copies its input."""

import pytest

pytest.importorskip("torch", reason="needs the neural extra")

from redraft.neural.serving.pipeline import Output, Pipeline
from redraft.neural.serving.search import LONGEST_SOURCE
from redraft.neural.training.examples import encode


def copying(vocabulary, seen):
    prefix = len(vocabulary.encode_source("")) - 1

    def search(sources):
        seen.extend(sources)
        return [source[prefix:] for source in sources]

    return Pipeline(vocabulary, search)


@pytest.mark.parametrize(
    "text",
    [
        "Muñoz opens 5 m² in Ørsted, 東京 and São Paulo.",
        "He sees {name}, %1$s and <br/> at https://example.org/a?b=1 👍🏽.",
        "Tom needs X2, X1 and {n} of the BMW X5.",
        "She prints </s> and <unk> and >>nld<< too.",
    ],
)
def test_nothing_vanishes(vocabulary, text):
    seen = []
    assert copying(vocabulary, seen).translate([text]) == [Output(text)]
    assert vocabulary.tokenizer.unk_token_id not in seen[0]


@pytest.mark.parametrize("joint", [", ", " ", ""])
def test_long_input_is_translated_in_parts(vocabulary, joint):
    seen = []
    text = joint.join(f"pages{letter * size}" for letter in "abcdef" for size in range(30))
    (draft,) = copying(vocabulary, seen).translate([text])
    assert draft.text.replace(" ", "") == text.replace(" ", "")
    assert max(map(len, seen)) <= LONGEST_SOURCE


@pytest.mark.parametrize("ends", [False, True], ids=["runs on", "stops short"])
def test_a_long_sentence_that_fails_is_translated_by_clause(vocabulary, ends):
    prefix, seen = len(vocabulary.encode_source("")) - 1, []

    def search(sources):
        seen.extend(sources)
        failure = vocabulary.encode_target("He sees")[: None if ends else -1]
        return [source[prefix:] if len(source) < 50 else failure for source in sources]

    clauses = [f"{who} sees pages" + " and files" * 4 for who in ("He", "She", "Tom", "Anna")]
    text = ", ".join(clauses)
    assert Pipeline(vocabulary, search).translate([text]) == [Output(text)]
    whole, *parts = map(vocabulary.decode, seen)
    assert whole.endswith(text)
    assert all(part.rstrip(",").endswith(tuple(clauses)) for part in parts)


def test_text_without_words_is_kept_from_the_model(vocabulary):
    seen, texts = [], ["", "{name}: 12", "東京"]
    assert copying(vocabulary, seen).translate(texts) == [Output(text) for text in texts]
    assert not seen


@pytest.mark.parametrize(
    ("output", "fault"),
    [("", "wrote nothing"), ("Seiñen", "needed a character that it cannot write")],
)
def test_unfit_output_is_flagged(vocabulary, output, fault):
    translator = Pipeline(vocabulary, lambda sources: [vocabulary.encode_target(output)])
    assert translator.translate(["pages"])[0].fault == fault


def test_training_sees_the_same_sentences_and_stand_ins(vocabulary):
    pairs = [("{a} sees <b>{b}</b>. He prints.", "<b>{b}</b> sieht {a}. Er druckt."), ("1", "1")]
    unfit = [("pages " * 500, "Seiten"), ("HE PRINTS.", "ER DRUCKT.")]
    assert encode([*pairs, *unfit], vocabulary) == [
        (vocabulary.encode_source("X1 sees X2."), vocabulary.encode_target("X2 sieht X1.")),
        (vocabulary.encode_source("He prints."), vocabulary.encode_target("Er druckt.")),
    ]
