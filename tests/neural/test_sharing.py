from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from redraft.native._native import Crew
from redraft.neural.runtime.crews import at_work, away
from redraft.neural.runtime.sharing import SharedWork


class Slow:
    """The first call for `a` lasts until `b` has been done."""

    def __init__(self, error=None):
        self.calls, self.begun, self.may_end, self.error = [], Event(), Event(), error

    def __call__(self, key):
        self.calls.append(key)
        if key == "b":
            self.may_end.set()
        elif not self.begun.is_set():
            self.begun.set()
            with away():
                assert self.may_end.wait(60)
            if self.error:
                raise self.error
        return key.upper()


def ask_in_turn(shared, work, first_crew, second_crew):
    def ask(crew, keys):
        with at_work(crew):
            return shared.map(keys)

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(ask, first_crew, "a")
        assert work.begun.wait(60)
        return first, pool.submit(ask, second_crew, "ab")


def test_a_member_does_other_work_while_another_does_what_it_needs():
    work, crew = Slow(), Crew(1, is_bulk=True)
    first, second = ask_in_turn(SharedWork(work), work, crew, crew)
    assert (first.result(), second.result(), work.calls) == (["A"], ["A", "B"], ["a", "b"])


def test_no_one_waits_for_another_crew():
    work = Slow()
    _, second = ask_in_turn(SharedWork(work), work, Crew(1, is_bulk=True), Crew(1, is_bulk=False))
    assert (second.result(), work.calls) == (["A", "B"], ["a", "a", "b"])


def test_an_error_reaches_all_who_wait_and_is_not_kept():
    work, crew = Slow(MemoryError()), Crew(1, is_bulk=True)
    shared = SharedWork(work)
    for future in ask_in_turn(shared, work, crew, crew):
        with pytest.raises(MemoryError):
            future.result()
    assert shared.map("a") == ["A"]
