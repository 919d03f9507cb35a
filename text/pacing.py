"""Long work lets whoever runs it make it wait, or stop it, between two of its steps."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

_pace: ContextVar[Callable[[], None]] = ContextVar("pace", default=lambda: None)


def checkpoint() -> None:
    """Call this between steps, and hold no lock: it may wait for long, and it may raise."""
    _pace.get()()


@contextmanager
def paced_by(pace: Callable[[], None]) -> Iterator[None]:
    """Has each `checkpoint` within the block call `pace`."""
    token = _pace.set(pace)
    try:
        yield
    finally:
        _pace.reset(token)


def unpaced() -> AbstractContextManager[None]:
    """For a lock that others may wait for: no `checkpoint` within the block waits or raises."""
    return paced_by(lambda: None)
