"""Many translations at once, or one change."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from threading import Condition
from typing import Generic, TypeVar

_Value = TypeVar("_Value")


class Locked(Generic[_Value]):
    """A value that can be reached only by taking its read-write lock.

    The lock is not re-entrant. A waiting writer goes before new readers, so they cannot starve it.
    """

    def __init__(self, value: _Value) -> None:
        self._value = value
        # The values that it refers to. Whoever has it holds their read locks. A writer sets this.
        self.shared: Sequence[Locked[_Value]] = ()
        self._changed = Condition()
        self._writes = 0
        self._readers = 0
        self._writers = 0  # Waiting or at work.

    @property
    def writes(self) -> tuple[int, ...]:
        """As long as these counts are unchanged, so is the value."""
        return tuple(it._writes for it in (self, *self.shared))

    def unshared(self) -> _Value:
        """The value without its lock, for the one who fills it before anyone else knows of it."""
        return self._value

    def reading(self) -> AbstractContextManager[_Value]:
        return self._holding(self._reading)

    def writing(self) -> AbstractContextManager[_Value]:
        return self._holding(self._writing)

    @contextmanager
    def _holding(self, own: Callable[[], AbstractContextManager[None]]) -> Iterator[_Value]:
        """All threads take locks in one order, so that none waits for one that waits for it."""
        while True:
            shared = self.shared
            with ExitStack() as held:
                for each in sorted((self, *shared), key=id):
                    held.enter_context(own() if each is self else each._reading())
                if shared is self.shared:
                    yield self._value
                    return

    @contextmanager
    def _reading(self) -> Iterator[None]:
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
    def _writing(self) -> Iterator[None]:
        with self._changed:
            self._writers += 1
            try:
                self._changed.wait_for(lambda: not self._readers)
                self._writes += 1
                yield
            finally:
                self._writers -= 1
                self._changed.notify_all()


class Viewed(Locked[_Value]):
    """Another's value as one reader is to see it, under that one's lock."""

    def __init__(self, locked: Locked[_Value], view: Callable[[_Value], _Value]) -> None:
        self._locked, self._view = locked, view

    @property
    def writes(self) -> tuple[int, ...]:
        return self._locked.writes

    @contextmanager
    def reading(self) -> Iterator[_Value]:
        with self._locked.reading() as value:
            yield self._view(value)
