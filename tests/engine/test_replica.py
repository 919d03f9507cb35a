"""The log is the truth: replacing, forgetting, restarting and retraining."""

from contextlib import closing

import pytest

from redraft.engine import Context, Engine, Model, Store
from redraft.store.records import PostEdit
from tests.engine.editing import behaviour, client_pairs, postedit, translate

CORRECTION = "The door is new.", "Die Luke ist neu."


def work_through(engine, count=8):
    for n, pair in enumerate(client_pairs(count, seed=4)):
        postedit(engine, *pair, Context(document=["", "a"][n % 2]), id=f"s{n}")


def test_forgetting_the_latest_restores_translations_exactly(any_engine):
    work_through(any_engine)
    before = behaviour(any_engine)
    id = postedit(any_engine, *CORRECTION, draft="Das Tor ist neu.")
    assert behaviour(any_engine) != before

    assert any_engine.forget(id)

    assert behaviour(any_engine) == before
    assert not any_engine.forget(id)


def test_forgetting_everything_in_any_order_leaves_the_static_model(engine):
    static = behaviour(engine)
    work_through(engine, 5)
    for n in (2, 0, 4, 1, 3):
        engine.forget(f"s{n}")
    assert behaviour(engine) == static


def test_a_replaced_postedit_leaves_no_trace(engine, model):
    postedit(engine, "The door is new.", "Die Tüpfehler ist alt.", id="1")
    engine.learn(*CORRECTION, id="1")
    (direct := Engine(model)).learn(*CORRECTION, id="1")
    assert behaviour(engine) == behaviour(direct)


def test_resending_a_postedit_unchanged_does_not_make_it_the_newest(engine):
    engine.learn(*CORRECTION, id="1")
    engine.learn("The door is new.", "Die Pforte ist neu.", id="2")
    latest = engine.store.latest()
    assert engine.learn(*CORRECTION, id="1") == "1"
    assert engine.store.latest() == latest
    assert translate(engine, "The door is new.") == "Die Pforte ist neu."


def test_a_restart_translates_as_before_and_aligns_nothing_anew(
    model_folder, tmp_path, monkeypatch
):
    with closing(Store(tmp_path / "store.db")) as store:
        engine = Engine(Model.load(model_folder), store)
        postedit(engine, "The picture is odd.", "Das Gemälde ist seltsam.", id="forgotten")
        work_through(engine)
        postedit(engine, *CORRECTION, id="s2")
        engine.forget("forgotten")
        engine.add_terms([("close", "zumachen")])
        before = behaviour(engine)

    monkeypatch.delattr("redraft.engine.online.derive")
    with closing(Store(tmp_path / "store.db")) as store:
        assert behaviour(Engine(Model.load(model_folder), store)) == before


def test_engines_on_one_store_agree_at_once(engine, model):
    other = Engine(model, engine.store)
    work_through(engine, 3)
    postedit(other, *CORRECTION)
    other.forget("s1")
    assert behaviour(engine) == behaviour(other)


def test_another_model_learns_from_the_raw_texts(model):
    first = Engine(Model.empty("en", "de"))
    first.learn(*CORRECTION)
    assert "Luke" in translate(Engine(model, first.store), "You can close the door.")


def test_another_language_pair_on_the_same_store_is_left_alone(engine):
    before = behaviour(engine)
    french = Engine(Model.empty("en", "fr"), engine.store)
    french.learn("The door is new.", "La porte est neuve.")
    french.add_terms([("picture", "image")])
    assert behaviour(engine) == before


@pytest.mark.parametrize(
    "data",
    ["{", '{"source":["a"],"target":["b"],"links":[0,7]}', '{"a":' + "[" * 100_000],
    ids=["cut short", "a link to nowhere", "nested too deeply"],
)
def test_unsound_derived_data_is_derived_anew(model, data):
    store = Store()
    store.put_postedits([(PostEdit("1", "en", "de", *CORRECTION), {model.id: data})])
    assert "Luke" in translate(Engine(model, store), "You can close the door.")
