"""Has a crew do only once what several of its members need at the same time.

A cache alone does not see to that. A member sleeps until its batch is through, and meanwhile all
the others miss the cache too.
"""

from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from redraft.native._native import Crew
from redraft.neural.runtime.crews import away

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


class SharedWork(Generic[_Key, _Value]):
    """Thread-safe. No one waits for a member of another crew, since that may be paused."""

    def __init__(self, work: Callable[[_Key], _Value]) -> None:
        self._work = work
        self._under_way: dict[tuple[Crew | None, _Key], Future[_Value]] = {}

    def map(self, keys: Iterable[_Key]) -> list[_Value]:
        """Does the work that no one has begun, and only then waits for the rest."""
        futures = [self._result_of(key) for key in keys]
        if not all(future.done() for future in futures):
            with away():
                wait(futures)
        return [future.result() for future in futures]

    def _result_of(self, key: _Key) -> Future[_Value]:
        claim, own = (Crew.current(), key), Future[_Value]()
        if (future := self._under_way.setdefault(claim, own)) is not own:
            return future
        try:
            own.set_result(self._work(key))
        except BaseException as error:
            own.set_exception(error)
            raise
        finally:
            del self._under_way[claim]
        return own
