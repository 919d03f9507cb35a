"""How long some work will still take, judged by how far it has come.

Two things are measured apart. What a unit costs is taken over all the work so far, since segments
differ much in length. The share of the time that the work gets is taken over the last seconds,
since other work comes and goes. Such work also slows ours while both run, so the cost is measured
anew when the share has changed much.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

_BURST = 0.1  # Seconds. Units that are reported within so long were finished together.
_SHARE_MEMORY = 5  # Seconds, after which a pause counts 1/e as much as one just now.
_LEAST_SHARE = 0.01  # However long a pause lasts, it is expected to end.
_OTHER_LOAD = 2  # A share that has changed by this factor shows another load.
_CARRIED = 30  # The cost under the earlier load then counts as so many units.
_STALL = 10  # A step that takes so many times as long as expected, and
_STALL_SECONDS = 10  # at least so long, was held up by something that will not come again.


class _Mark(NamedTuple):
    worked: float  # Seconds, without the pauses.
    done: int


class TimeLeft:
    """Thread-safe."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, Lock()
        self._now = clock()
        self._pauses = 0  # Those under way.
        self._worked = self._lately_worked = self._lately_passed = 0.0
        self._measured_share = 1.0  # That under which the cost is being measured.
        self._total: int | None = None
        # Where the count began, and where the first burst, the last but one and the last ended.
        self._start = self._first = self._before = self._last = _Mark(0, 0)
        self._burst_began = -math.inf

    def note(self, done: int, total: int | None) -> None:
        """With a new `total`, or less `done` than before, another stage of the work begins."""
        with self._lock:
            self._tick()
            if total != self._total or done < self._last.done:
                self._total, self._burst_began = total, -math.inf
                self._start = self._first = self._before = self._last = _Mark(self._worked, done)
            elif done > self._last.done:
                self._advance(done)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For the time in which the work waits for other work."""
        self._count_pause(1)
        try:
            yield
        finally:
            self._count_pause(-1)

    def seconds(self) -> float | None:
        """None until there is a total, and some of it has been done."""
        with self._lock:
            self._tick()
            if self._total is None or (cost := self._cost()) is None:
                return None
            left, burst = self._total - self._last.done, self._last.done - self._before.done
            # The next burst is under way, but however late it is, it brings only so much.
            work = left * cost - min(self._worked - self._last.worked, burst * cost)
            return max(work, 0) / self._share()

    def _advance(self, done: int) -> None:
        if self._worked > self._burst_began + _BURST:
            cost, taken = self._cost(), self._worked - self._last.worked
            if cost and self._last is not self._first:
                # A burst may be reported a unit at a time, so it is expected to be as the last.
                units = max(done - self._last.done, self._last.done - self._before.done)
                if taken > max(_STALL * units * cost, _STALL_SECONDS):
                    self._worked = self._last.worked + units * cost
            self._before, self._burst_began = self._last, self._worked
        self._last = _Mark(self._worked, done)
        if self._before is self._start:
            self._first = self._last
        self._follow_load()

    def _follow_load(self) -> None:
        share, cost, mark = self._share(), self._cost(), self._before
        is_other = not 1 / _OTHER_LOAD <= share / self._measured_share <= _OTHER_LOAD
        if is_other and cost and mark.done - self._first.done > _CARRIED:
            self._first = _Mark(mark.worked - _CARRIED * cost, mark.done - _CARRIED)
            self._measured_share = share

    def _share(self) -> float:
        share = self._lately_worked / self._lately_passed if self._lately_passed else 1
        return max(share, _LEAST_SHARE)

    def _cost(self) -> float | None:
        """Of a unit. Two bursts count only while there is nothing else to go by.

        The first also pays for loading, and the latest may not have been reported in full yet.
        """
        since = self._start if self._last is self._first else self._first
        is_arriving = self._worked <= self._burst_began + _BURST
        until = self._before if is_arriving and self._before.done > since.done else self._last
        units = until.done - since.done
        return (until.worked - since.worked) / units if units else None

    def _count_pause(self, change: int) -> None:
        with self._lock:
            self._tick()
            self._pauses += change

    def _tick(self) -> None:
        before, self._now = self._now, self._clock()
        kept = math.exp((before - self._now) / _SHARE_MEMORY)
        self._lately_passed = self._lately_passed * kept + 1 - kept
        self._lately_worked *= kept
        if not self._pauses:
            self._worked += self._now - before
            self._lately_worked += 1 - kept
