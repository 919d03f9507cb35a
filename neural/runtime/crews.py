"""Which threads share their passes through the neural models. crew.hh says how they do.

All requests of a process are one crew, and each file has another. So a request never waits for a
file's batch, and a file can be paused without holding anyone up.
"""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from redraft.native._native import Crew


def usable_cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_REQUESTS = Crew(usable_cores(), is_bulk=False)


@contextmanager
def at_work(crew: Crew = _REQUESTS) -> Iterator[None]:
    """Within the block the thread is one of the crew, unless it is in another already."""
    if Crew.current():
        yield
        return
    crew.join()
    try:
        yield
    finally:
        crew.leave()


@contextmanager
def away() -> Iterator[None]:
    """For a long wait, which the thread's crew should not sit out."""
    if crew := Crew.current():
        crew.leave()
    try:
        yield
    finally:
        if crew:
            crew.join()


def aside() -> AbstractContextManager[None]:
    """For long native work with no lock held. Meanwhile a file's next text may have Python."""
    return nullcontext() if Crew.current() is _REQUESTS else away()
