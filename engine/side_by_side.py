"""Translates many texts at once, so that they share the neural models' passes.

Each has a thread, and is translated as if it were alone. One at a time is in Python, while other
cores run the passes and the grammar's searches. The rest sleep until their batch is through.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from queue import Empty, SimpleQueue
from threading import Semaphore
from typing import Generic, TypeVar

from redraft.native._native import Crew, Stopped
from redraft.neural.runtime.crews import at_work, away, usable_cores
from redraft.neural.serving.reuse import own_trees
from redraft.text.pacing import checkpoint, paced_by

BATCHED = 56  # So many texts in flight keep a batch full, while some of them are in Python.
_TICK = 0.01  # Seconds between two checkpoints.
# A text in flight holds a few megabytes, even while its job is paused. Past these places, which
# all jobs of a process share, a job has one text in flight.
_PLACES = Semaphore(2 * BATCHED)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@contextmanager
def side_by_side(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    at_once: int,
    finished: Callable[[_Item], object] = lambda item: None,
    cores: int | None = None,
) -> Iterator[Iterator[_Result]]:
    """Gives `work` of each item, in order. An item's error is raised in its result's place.

    The work goes on only while the caller waits for a result. So it pauses whenever a `checkpoint`
    does, and it stops when the block ends. Meanwhile `finished` is told of each item as it ends,
    in the caller's thread: a long one keeps back the later results, but not the progress.
    """
    queue = deque(items)
    if min(at_once, len(queue)) < 2:
        yield _in_turn(work, queue, finished)
        return
    with ThreadPoolExecutor(at_once, "text") as pool:
        run = _Run(work, pool, at_once, cores or usable_cores())
        try:
            yield run.results(queue, finished)
        finally:
            run.stop()


def _in_turn(
    work: Callable[[_Item], _Result], items: Iterable[_Item], finished: Callable[[_Item], object]
) -> Iterator[_Result]:
    for item in items:
        checkpoint()
        result = work(item)
        finished(item)
        yield result


class _Run(Generic[_Item, _Result]):
    def __init__(
        self, work: Callable[[_Item], _Result], pool: ThreadPoolExecutor, at_once: int, cores: int
    ) -> None:
        self._work, self._pool, self._at_once = work, pool, at_once
        self._crew = Crew(cores, is_bulk=True)
        self._begun: deque[Future[_Result]] = deque()  # Those whose results are still to be given.
        self._in_flight: dict[Future[_Result], _Item] = {}
        self._ended: SimpleQueue[Future[_Result]] = SimpleQueue()
        self._is_paused = self._is_stopped = False

    def results(
        self, items: deque[_Item], finished: Callable[[_Item], object]
    ) -> Iterator[_Result]:
        while self._begin(items):
            ended = self._work_a_while()
            checkpoint()
            if ended:
                finished(self._in_flight.pop(ended))
            while self._begun and self._begun[0] not in self._in_flight:
                yield self._begun.popleft().result()

    def stop(self) -> None:
        self._is_stopped = True
        self._crew.stop()

    def _begin(self, items: deque[_Item]) -> bool:
        """Begins as many items as there is room for. Returns whether any result is due."""
        while items and len(self._in_flight) < self._at_once:
            has_place = _PLACES.acquire(blocking=False)
            if self._in_flight and not has_place:
                break
            future = self._pool.submit(copy_context().run, self._do, items[0])
            if has_place:
                future.add_done_callback(lambda _: _PLACES.release())
            future.add_done_callback(self._ended.put)
            self._begun.append(future)
            self._in_flight[future] = items.popleft()
        return bool(self._begun)

    def _work_a_while(self) -> Future[_Result] | None:
        """Until an item has ended, which it returns, or a checkpoint is due."""
        self._pause(False)
        try:
            return self._ended.get(timeout=_TICK)
        except Empty:
            return None
        finally:
            self._pause(True)

    def _do(self, item: _Item) -> _Result:
        with at_work(self._crew), own_trees(), paced_by(self._pace, self._check):
            self._check()
            return self._work(item)

    def _pause(self, is_paused: bool) -> None:
        self._is_paused = is_paused
        self._crew.set_paused(is_paused)

    def _pace(self) -> None:
        if self._is_paused:
            with away():  # Coming back waits for the pause to end.
                pass
        self._check()

    def _check(self) -> None:
        if self._is_stopped:
            raise Stopped
