from redraft.engine import Context, Engine, Settings
from redraft.engine.offline.simulation import Row, simulate
from tests.engine.editing import client_pairs, translate

PAIRS = client_pairs(16, seed=3)
ROWS = [Row(*pair, Context(document=str(n // 6))) for n, pair in enumerate(PAIRS + PAIRS[:2])]


def test_a_simulation_translates_as_an_engine_does(model):
    engine, served = Engine(model), []
    static = [translate(engine, row.source) for row in ROWS]
    for row in ROWS:
        served.append(translate(engine, row.source, row.context))
        engine.learn(row.source, row.target, row.context, mt=served[-1])

    assert simulate(model, ROWS, Settings(), learn=False).translations == static
    assert simulate(model, ROWS, Settings()).translations == served != static


def test_no_segment_sees_its_own_reference(model):
    rows = [Row("The door is new.", "Die Pforte ist neu.")] * 2
    first, second = simulate(model, rows, Settings()).translations
    assert first != second == rows[0].target


def test_new_rules_are_among_the_supported_and_need_learning(model):
    online, static = (simulate(model, ROWS[:9], Settings(), learn=flag) for flag in (True, False))
    assert 0 < online.new_rules < online.supported_rules < online.rules
    assert static.new_rules == static.supported_rules == 0 < static.rules
