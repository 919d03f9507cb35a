"""Many translations at once, or one change."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition


class ReadWriteLock:
    """Not re-entrant. A waiting writer goes before new readers, so neither can starve it."""

    def __init__(self) -> None:
        self._changed = Condition()
        self.writes = 0  # While this stands, what was read is still true.
        self._readers = 0
        self._writers = 0  # Waiting or at work.

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: not self._writers)
            self._readers += 1
        try:
            yield
        finally:
            with self._changed:
                self._readers -= 1
                self._changed.notify_all()

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._changed:
            self._writers += 1
            try:
                self._changed.wait_for(lambda: not self._readers)
                self.writes += 1
                yield
            finally:
                self._writers -= 1
                self._changed.notify_all()
