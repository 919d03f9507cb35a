"""Long work gives way to short work.

Python runs one thread at a time, and a thread that shares it with a busy one waits 5 ms each time
that it comes back from native code. So long work must really pause, and not just run beside.
"""

import time
from collections import Counter
from enum import IntEnum
from threading import Condition, local

SLICE = 0.2  # Seconds of work that are never held up.


class Rank(IntEnum):
    QUICK = 0  # A request that has just begun.
    SLOW = 1  # One that has turned out long: a whole page of text, or a workspace to load.
    BULK = 2  # A job, a download or upkeep.


# After giving way for so many seconds, work gets one slice, however busy the server is.
_PATIENCE = {Rank.SLOW: SLICE, Rank.BULK: 4 * SLICE}


class _Account(local):
    """Of one thread. A moment's work between two requests makes up for only a little waiting."""

    waited = 0.0  # The seconds that no work has made up for.
    resumed = 0.0  # When it last went back to work.


class Priority:
    def __init__(self) -> None:
        self._changed = Condition()
        self._at_work: Counter[Rank] = Counter()
        self._free_until = dict.fromkeys(_PATIENCE, 0.0)
        self._account = _Account()

    def move(self, old: Rank, new: Rank) -> None:
        """Counts a request under another rank. Each comes from `BULK`, and ends there."""
        with self._changed:
            self._at_work[old] -= 1
            self._at_work[new] += 1
            self._changed.notify_all()

    def give_way(self, rank: Rank) -> None:
        """Waits while more urgent requests are at work."""

        def may_go() -> bool:
            is_quiet = not any(self._at_work[other] for other in Rank if other < rank)
            return is_quiet or time.monotonic() < self._free_until[rank]

        account, patience, now = self._account, _PATIENCE[rank], time.monotonic()
        waited = max(account.waited - (now - account.resumed) * patience / SLICE, 0)
        with self._changed:
            if not self._changed.wait_for(may_go, patience - waited):
                self._free_until[rank] = time.monotonic() + SLICE
                self._changed.notify_all()
        account.resumed = time.monotonic()
        account.waited = min(waited + account.resumed - now, patience)
