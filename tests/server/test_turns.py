from threading import Event

from redraft.server.traffic import priority
from redraft.server.traffic.priority import Priority, Rank
from redraft.server.traffic.turns import Turns


def test_workspaces_take_turns_however_many_jobs_each_has():
    turns, jobs = Turns(1), {name: Event() for name in ("a1", "a2", "a3", "b1", "c1")}
    for name, turn in jobs.items():
        turns.ask(name[0], turn)
    order = []
    for step in range(13):
        [name] = (name for name, turn in jobs.items() if turn.is_set())
        order.append(name)
        if step == 8:
            turns.leave("b", jobs["b1"])
        turns.ask(name[0], jobs[name])
    assert " ".join(order) == "a1 b1 c1 a2 b1 c1 a3 b1 c1 a1 c1 a2 c1"


def test_a_job_that_has_waited_long_gets_a_slice_of_a_busy_server(monkeypatch):
    monkeypatch.setitem(priority._PATIENCE, Rank.BULK, 0.01)
    monkeypatch.setattr(priority, "SLICE", 60)
    ranks, waits = Priority(), []
    wait = ranks._changed.wait
    monkeypatch.setattr(ranks._changed, "wait", lambda seconds: waits.append(wait(seconds)))
    ranks.move(Rank.BULK, Rank.QUICK)
    ranks.give_way(Rank.BULK)
    assert waits
    waits.clear()
    ranks.give_way(Rank.BULK)
    assert not waits
