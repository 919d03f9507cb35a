import threading
import time
from contextlib import ExitStack

import pytest

from redraft.engine.side_by_side import BATCHED, side_by_side
from redraft.neural.runtime.crews import away
from redraft.text.pacing import checkpoint, paced_by


@pytest.mark.parametrize("at_once", [1, 5])
def test_results_and_errors_come_in_order(at_once):
    def work(n):
        with away():
            time.sleep(0.002 * (n % 3))
        return 60 // (12 - n)

    with side_by_side(work, range(20), at_once) as results:
        assert [next(results) for _ in range(12)] == [60 // (12 - n) for n in range(12)]
        with pytest.raises(ZeroDivisionError):
            next(results)


def test_a_checkpoint_that_raises_stops_even_endless_work():
    begun, before = [], threading.active_count()

    def endless(n):
        begun.append(n)
        while True:
            checkpoint()

    def cancel():
        if begun:
            raise KeyboardInterrupt

    with (
        pytest.raises(KeyboardInterrupt),
        paced_by(cancel),
        side_by_side(endless, range(100), 4) as results,
    ):
        next(results)
    assert 1 <= len(begun) <= 4
    assert threading.active_count() <= before


def test_work_stands_still_while_the_caller_does():
    steps = []

    def work(n):
        for _ in range(50 * n):
            checkpoint()
            steps.append(time.sleep(0.001))

    with side_by_side(work, [0, 1], 2) as results:
        next(results)
        before = len(steps)
        time.sleep(0.1)
        assert len(steps) <= before + 1
        next(results)
    assert len(steps) == 50


def test_paused_jobs_hold_few_texts_between_them_and_each_still_goes_on():
    release, begun = threading.Event(), []

    def work(n):
        begun.append(n)
        with away():
            release.wait(20 * bool(n))
        return n

    with ExitStack() as stack:
        jobs = [stack.enter_context(side_by_side(work, range(80), BATCHED)) for _ in range(5)]
        before = threading.active_count()
        assert [next(job) for job in jobs] == [0] * 5
        assert threading.active_count() - before <= 2 * BATCHED + 2 * len(jobs)
        release.set()
        assert [list(job) for job in jobs] == [[*range(1, 80)]] * 5


def test_a_long_item_keeps_back_no_progress():
    told, rest_are_told = [], threading.Event()

    def work(n):
        with away():
            return n or rest_are_told.wait(20)

    def finished(n):
        told.append(n)
        if len(told) == 9:
            rest_are_told.set()

    with side_by_side(work, range(10), 3, finished) as results:
        assert list(results) == [True, *range(1, 10)]
    assert told[-1] == 0
