from random import Random

import pytest

from redraft.engine import Engine
from tests.engine.editing import postedit, translate

SOURCE = "We must close the red door now."
TARGET = "Wir müssen die rote Tür jetzt schließen."
TAGGED = "Close the <b>red door</b> %s."


@pytest.mark.parametrize(
    "text", [SOURCE, TAGGED, "The door is new. The book has 1,200 lines.\nSave it.", "", " … "]
)
def test_every_answer_starts_with_the_prefix(any_engine, text):
    rng = Random(0)
    bits = [
        *TARGET.split(),
        "Pf",
        " ",
        " ",
        " ",
        "\n",
        ". ",
        "<b>",
        "</b>",
        "<",
        "%s",
        "1.2",
        "İß",
        "门",
    ]
    for _ in range(25):
        prefix = "".join(rng.choices(bits, k=rng.randint(1, 8)))
        answer = any_engine.translate(text, prefix=prefix, nbest=3)
        texts = [answer.text, *answer.alternatives]
        assert all(text.startswith(prefix) for text in texts)
        assert len(set(texts)) == len(texts) <= 3


def test_typing_what_is_suggested_never_changes_the_suggestion(engine):
    best = translate(engine, TAGGED)
    assert {translate(engine, TAGGED, prefix=best[:n]) for n in range(len(best) + 1)} == {best}


@pytest.mark.parametrize(
    ("prefix", "next_words"),
    [
        ("Wir sollten ", "die rote Tür"),
        ("Wir sollten die ro", "te Tür"),
        ("Wir müssen die knallrote ", "Tür"),
        ("Wir müssen die knallrote T", "ür"),
        ("Jetzt müssen wir ", "die rote Tür"),
        ("Wir müssen die rote Pforte jetzt ", "schließen."),
        ("Wir müssen die rote Tab", "elle"),
    ],
)
def test_it_goes_on_from_other_wording_and_from_mid_word(engine, prefix, next_words):
    assert translate(engine, SOURCE, prefix=prefix).startswith(prefix + next_words)


def test_it_says_the_rest_once_and_nothing_that_was_typed_again(engine):
    completed = translate(engine, SOURCE, prefix="Jetzt müssen wir die rote Pforte ")
    assert completed == "Jetzt müssen wir die rote Pforte schließen."


def test_a_finished_translation_gets_nothing_more(engine):
    finished = "Jetzt müssen wir die rote Pforte schließen."
    assert translate(engine, SOURCE, prefix=finished) == finished


@pytest.mark.parametrize(
    "prefix",
    [
        "Machen ",
        "Schließen Sie jene <b>",
        "Schließen Sie <b>jene rote ",
        "%s: Schließen Sie ",
        "<b>Rote Tür</b> ",
    ],
)
def test_each_tag_and_placeholder_comes_once(engine, prefix):
    completed = translate(engine, TAGGED, prefix=prefix)
    assert [completed.count(span) for span in ("<b>", "</b>", "%s")] == [1, 1, 1]
    assert completed.index("<b>") < completed.index("</b>")


def test_the_other_sentences_of_a_text_stay(engine):
    text, last = f"The book is old. {SOURCE}\nThe file is new.", "\nDie Datei ist neu."
    completed = translate(engine, text, prefix="Ein alter Wälzer. Wir sollten ")
    assert completed.startswith("Ein alter Wälzer. Wir sollten die rote Tür")
    assert completed.endswith(last)


def test_the_prefix_goes_before_an_exact_match(engine):
    engine.learn(SOURCE, "Schnell, die rote Tür zu!")
    assert translate(engine, SOURCE, prefix="Schn") == "Schnell, die rote Tür zu!"
    assert translate(engine, SOURCE, prefix="Wir m").startswith("Wir müssen")


def test_what_is_learned_between_keystrokes_counts_at_once(engine):
    def completed():
        return translate(engine, SOURCE, prefix="Wir sollten ")

    assert "Tür" in completed()
    postedit(engine, "The door is new.", "Die Pforte ist neu.")
    assert "Pforte" in completed()
    engine.add_terms([("door", "Luke")])
    assert "Luke" in completed()


def test_earlier_keystrokes_change_no_answer(engine, model):
    typed = "Nun sollten wir jene rote Pforte"
    prefixes = [typed[:n] for n in range(1, len(typed), 2)]
    forwards = [engine.translate(SOURCE, prefix=prefix, nbest=3) for prefix in prefixes]
    other = Engine(model)
    assert [other.translate(SOURCE, prefix=p, nbest=3) for p in prefixes[::-1]] == forwards[::-1]
