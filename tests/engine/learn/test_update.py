"""The weight step that a post-edit takes."""

import math
from dataclasses import replace

import pytest

from redraft.engine import Engine, Settings
from redraft.engine.model.parameters import PARAMETER
from redraft.memory.lesson import Derived
from tests.engine.editing import client_pairs, postedit, translate
from tests.store.log import changes
from tests.toy import toy_pairs

SOURCE, TARGET = "We must close the red door now.", "Wir müssen nun die rote Pforte schließen."


def steps(engine):
    logged = changes(engine.store, 0, engine.model.id)
    return [Derived.from_json(change.derived).step for change in logged]


def test_only_a_postedit_with_mt_takes_a_step(engine, model):
    for pair, shown in zip(client_pairs(2, seed=1), (False, True), strict=True):
        postedit(engine, *pair, shown=shown)
    without_mt, with_mt = steps(engine)
    assert not without_mt
    assert with_mt
    assert with_mt.keys() <= PARAMETER.keys()

    postedit(fixed := Engine(model, settings=Settings(online_weights=False)), SOURCE, TARGET)
    assert steps(fixed) == [{}]


@pytest.mark.parametrize("nbest", [1, 40])
def test_the_step_is_the_same_whichever_engine_served_the_translation(engine, model, nbest):
    mt, other = translate(engine, SOURCE, nbest=nbest), Engine(model)
    for learner in (engine, other):
        learner.learn(SOURCE, TARGET, mt=mt)
    assert steps(engine) == steps(other) != [{}]


@pytest.mark.parametrize("target", ["Nein.", "Tür " * 300, SOURCE, TARGET[::-1]])
def test_a_step_is_small_beside_the_weights_however_wrong_the_postedit(engine, target):
    postedit(engine, SOURCE, target)
    [step] = steps(engine)
    assert math.hypot(*step.values()) < 0.05 * math.hypot(*engine.model.weights.values())


def test_steps_lead_away_from_a_bad_weight(model):
    copying = replace(model, weights={"PassThrough": 0.01})
    engine = Engine(copying, settings=Settings(matches=False))
    for source, target in toy_pairs(5, seed=1):
        postedit(engine, source, target)
    assert sum(step.get("PassThrough", 0) for step in steps(engine)) < 0


def test_one_wrong_postedit_does_not_wreck_the_next_segments(engine):
    sources = [source for source, _ in toy_pairs(30, seed=1)]
    before = [translate(engine, source) for source in sources]
    postedit(engine, SOURCE, "Lorem ipsum dolor sit amet, consetetur sadipscing elitr.")
    unrelated = [
        n for n, s in enumerate(sources) if not {*s[:-1].split()} & {"close", "red", "door", "now"}
    ]
    changed = [n for n in unrelated if translate(engine, sources[n]) != before[n]]
    assert len(changed) <= len(unrelated) // 10 > 0
