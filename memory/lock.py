"""Many translations at once, or one change."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition
from typing import Generic, TypeVar

_Value = TypeVar("_Value")


class Locked(Generic[_Value]):
    """A value that can be reached only by taking its read-write lock.

    The lock is not re-entrant. A waiting writer goes before new readers, so they cannot starve it.
    """

    def __init__(self, value: _Value) -> None:
        self._value = value
        self._changed = Condition()
        self.writes = 0  # As long as this count is unchanged, so is the value.
        self._readers = 0
        self._writers = 0  # Waiting or at work.

    def unshared(self) -> _Value:
        """The value without its lock, for the one who fills it before anyone else knows of it."""
        return self._value

    @contextmanager
    def reading(self) -> Iterator[_Value]:
        with self._changed:
            self._changed.wait_for(lambda: not self._writers)
            self._readers += 1
        try:
            yield self._value
        finally:
            with self._changed:
                self._readers -= 1
                self._changed.notify_all()

    @contextmanager
    def writing(self) -> Iterator[_Value]:
        with self._changed:
            self._writers += 1
            try:
                self._changed.wait_for(lambda: not self._readers)
                self.writes += 1
                yield self._value
            finally:
                self._writers -= 1
                self._changed.notify_all()
