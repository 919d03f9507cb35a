"""A sentence is drafted, judged and scored. What the model has read once serves all three."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from redraft.native._native import Tree

_MOST = 4  # A tree takes a few megabytes, and a long text has many sentences.

_kept: ContextVar[dict[Hashable, Tree] | None] = ContextVar("trees", default=None)


@contextmanager
def reusing_trees() -> Iterator[None]:
    """Within the block, the latest trees are kept. That changes no result."""
    token = _kept.set({})
    try:
        yield
    finally:
        _kept.reset(token)


def reused(key: Hashable, make: Callable[[], Tree]) -> Tree:
    if (kept := _kept.get()) is None:
        return make()
    kept[key] = kept.pop(key) if key in kept else make()
    if len(kept) > _MOST:
        del kept[next(iter(kept))]
    return kept[key]
