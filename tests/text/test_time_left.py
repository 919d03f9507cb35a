"""The estimate of the time left, on a clock that the tests move."""

import pytest

from redraft.text.time_left import TimeLeft

TOTAL = 10_000


class Work:
    """Each unit takes a tenth of a second."""

    def __init__(self):
        self.now, self.done = 0.0, 0
        self.left = TimeLeft(lambda: self.now)
        self.left.note(0, TOTAL)

    def do(self, units, burst=1, pause=0.0, singly=False, slower=1):
        for _ in range(units // burst):
            self.now += slower * burst / 10
            self.done += burst
            for done in range(self.done - burst + 1 if singly else self.done, self.done + 1):
                self.left.note(done, TOTAL)
            self.pause(pause)

    def pause(self, seconds):
        with self.left.paused():
            self.now += seconds

    def expect(self, slower=1, within=0.01):
        assert self.left.seconds() == pytest.approx(slower * (TOTAL - self.done) / 10, within)


@pytest.fixture
def work():
    return Work()


def test_there_is_no_estimate_without_a_total_and_some_progress(work):
    work.now += 5
    assert work.left.seconds() is None
    work.left.note(200, None)
    work.now += 5
    work.left.note(400, None)
    assert work.left.seconds() is None


def test_reading_and_loading_are_not_expected_again(work):
    work.left.note(TOTAL, None)
    work.now += 60
    work.left.note(0, TOTAL)
    work.now += 8
    work.do(20)
    work.expect()


@pytest.mark.parametrize("singly", [False, True])
def test_bursts_give_the_same_estimate_and_it_counts_down_between_them(work, singly):
    work.do(600, burst=200, singly=singly)
    work.expect()
    before = work.left.seconds()
    work.now += 15
    assert work.left.seconds() == pytest.approx(before - 15)
    work.now += 1000
    assert work.left.seconds() == pytest.approx(before - 20)


def test_the_first_unit_of_a_burst_does_not_bear_the_cost_of_it_all(work):
    work.do(96, burst=32, singly=True)
    work.now += 3.2
    work.left.note(97, TOTAL)
    work.expect()


def test_it_follows_the_share_of_the_server_that_the_work_gets(work):
    work.do(3000)
    work.do(120, burst=2, pause=0.8)
    work.expect(slower=5, within=0.1)
    work.do(600)
    work.expect()


def test_work_that_is_slowed_while_it_runs_gets_another_cost(work):
    work.do(3000)
    work.do(600, pause=0.8, slower=2)
    work.expect(slower=10, within=0.15)
    work.do(900)
    work.expect(within=0.05)


def test_it_grows_in_a_pause_and_forgets_it_afterwards(work):
    work.do(1000)
    before = work.left.seconds()
    work.pause(10**6)
    assert 2 * before < work.left.seconds() < 101 * before
    work.do(600)
    work.expect()


def test_a_process_that_was_suspended_is_not_expected_to_be_again(work):
    work.do(1000)
    work.now += 600
    work.do(1)
    work.expect()


def test_nothing_is_left_at_the_end(work):
    work.do(TOTAL, burst=100)
    work.now += 3
    assert work.left.seconds() == 0
