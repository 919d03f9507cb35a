from unittest import mock

import pytest

from redraft.engine import Engine, Model, train
from redraft.projects.quote.fuzzy import FuzzyIndex

LONG = (
    "Keep all the doors of the old ship shut at sea.",
    "Auf See bleiben alle Türen des alten Schiffs zu.",
)
PAIRS = [
    ("Open the door.", "Tür auf!"),
    ("Open the door.", "Öffne die Tür."),
    ("Open the door.", "Öffne die Tür."),
    ("Open the door.", "Mach die Tür auf."),
    ("Close the door.", "Schließe die Tür."),
    ("Now wait 5 days.", "Nun wartet man 5 Tage."),
    LONG,
]


@pytest.fixture(autouse=True)
def as_by_default(monkeypatch):
    monkeypatch.delenv("REDRAFT_CORPUS_MATCHES")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    links = [[(n, n) for n in range(3)]] * len(PAIRS)
    with mock.patch("redraft.engine.model.training.align_bitext", return_value=links):
        train(PAIRS, "en", "de", folder := tmp_path_factory.mktemp("corpus") / "model")
    return Model.load(folder)


def test_its_own_sentences_come_back_in_their_commonest_translation(model):
    engine = Engine(model)
    whole = engine.translate(LONG[0])
    assert (whole.text, whole.exact_match) == (LONG[1], "corpus:7")
    assert engine.translate("Open the door.").text == "Öffne die Tür."
    for text in ("the door.", "Open the door", "open the door.", "Now wait 6 days."):
        assert engine.translate(text).exact_match is None


def test_post_edits_and_terms_outrank_it(model):
    engine = Engine(model)
    engine.learn("Open the door.", "Öffne die Pforte.", mt="Öffne die Tür.")
    assert engine.translate("Open the door.").text == "Öffne die Pforte."
    assert engine.translate("Close the door.").text == "Schließe die Pforte."
    engine.add_terms([("door", "Luke")])
    termed = engine.translate("Close the door.")
    assert (termed.text, termed.exact_match) == ("Schließe die Luke.", None)


def test_it_gives_fuzzy_matches_in_the_editor_and_in_quotes(model):
    engine, near = Engine(model), LONG[0].replace("old", "new")
    [(match, similarity)] = engine.matches(near)
    assert (match.target, round(100 * similarity)) == (LONG[1], 92)
    index = FuzzyIndex.of_store(engine.store, "default", model)
    assert [index.best(it) for it in (LONG[0], near, "Sell the ship.")] == [100, 91, 0]
