"""Long work lets whoever runs it make it wait, or stop it, between two of its steps."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

_Hook = Callable[[], None]


def _go_on() -> None:
    pass


_hooks: ContextVar[tuple[_Hook, _Hook]] = ContextVar("pace", default=(_go_on, _go_on))


def checkpoint() -> None:
    """Call this between steps, and hold no lock: it may wait for long, and it may raise."""
    pace, _ = _hooks.get()
    pace()


def check_wanted() -> None:
    """Call this while waiting for something else. It may raise, but it keeps the work's turn."""
    _, check = _hooks.get()
    check()


@contextmanager
def paced_by(pace: _Hook, check: _Hook = _go_on) -> Iterator[None]:
    """Within the block, each `checkpoint` calls `pace`, and each `check_wanted` calls `check`."""
    token = _hooks.set((pace, check))
    try:
        yield
    finally:
        _hooks.reset(token)


def unpaced() -> AbstractContextManager[None]:
    """For a lock that others may wait for: no `checkpoint` within the block waits or raises."""
    return paced_by(_go_on)
