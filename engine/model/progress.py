"""How long jobs report their progress."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

# Told the name of a stage, and the share of it that is done.
Progress = Callable[[str, float], None]

T = TypeVar("T")


def silent(stage: str, share: float) -> None:
    """Reports nothing."""


def track(items: Iterable[T], total: int, stage: str, progress: Progress) -> Iterator[T]:
    step = max(1, total // 200)
    for done, item in enumerate(items):
        if done % step == 0:
            progress(stage, done / total)
        yield item
    progress(stage, 1.0)
