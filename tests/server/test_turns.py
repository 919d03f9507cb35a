from threading import Event
from types import SimpleNamespace

import pytest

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


@pytest.mark.parametrize("request_seconds", [0.05, 0.3, 0.7])
def test_a_job_gets_a_fifth_of_a_server_that_is_quiet_only_for_moments(
    monkeypatch, request_seconds
):
    ranks, now, worked = Priority(), 0.0, 0.0

    def wait_for(may_go, timeout):
        nonlocal now
        if not may_go():
            now += max(min(timeout, request_seconds), 0)
        return may_go() or request_seconds < timeout

    monkeypatch.setattr(priority, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(ranks._changed, "wait_for", wait_for)
    ranks.move(Rank.BULK, Rank.QUICK)
    while now < 100:
        ranks.give_way(Rank.BULK)
        now, worked = now + 0.01, worked + 0.01
    assert worked / now == pytest.approx(0.2, abs=0.01)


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
