"""Keeps the latest trees, since what a model has read once serves again. That changes no result.

A sentence is drafted, judged and scored. An editor then asks for it again after each confirmation,
and for its completions. Mostly the new search stays on known paths, and needs few passes or none.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock

from redraft.native._native import Tree

_LARGEST = 400  # Nodes, of about 15 kB each. A tree that has outgrown this is begun anew.


class Trees:
    def __init__(self, capacity: int) -> None:
        self._capacity, self._lock = capacity, Lock()
        self._kept: dict[Hashable, Tree] = {}  # The one that was used last comes last.

    def get(self, key: Hashable, make: Callable[[], Tree]) -> Tree:
        tree = self._kept.get(key)
        if tree is None or tree.size > _LARGEST:
            tree = make()  # With no lock held: it may sleep until its batch is full.
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = tree
            if len(self._kept) > self._capacity:
                del self._kept[next(iter(self._kept))]
        return tree


_own: ContextVar[Trees | None] = ContextVar("trees", default=None)


def reused(usual: Trees, key: Hashable, make: Callable[[], Tree]) -> Tree:
    """From among a model's `usual` trees, unless the thread has its own."""
    own = _own.get()
    return own.get((usual, key), make) if own else usual.get(key, make)


@contextmanager
def own_trees() -> Iterator[None]:
    """For a file's segment. A request must not wait for a tree that a paused job is using."""
    token = _own.set(Trees(3))
    try:
        yield
    finally:
        _own.reset(token)
