from unittest import mock

from redraft.engine import Engine, Model, train
from tests.toy import toy_pairs


def test_without_eflomal_training_gives_a_model_that_translates_and_always_the_same(tmp_path):
    pairs = toy_pairs(300)
    with mock.patch("redraft.engine.model.training.is_installed", return_value=False):
        for name in "ab":
            train(pairs, "en", "de", tmp_path / name)
    one, other = (Model.load(tmp_path / name) for name in "ab")
    assert one.id == other.id
    engine, unseen = Engine(one), sorted(set(toy_pairs(60, seed=1)) - set(pairs))
    assert sum(engine.translate(source).text == target for source, target in unseen) > 0.8 * len(
        unseen
    )
