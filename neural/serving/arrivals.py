"""The models that this process is fetching or converting, for a page to show."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

Stage = Literal["fetching", "converting"]


@dataclass(eq=False)
class Arrival:
    name: str
    stage: Stage
    bars: list[Any] = field(default_factory=list)  # The hub's progress bars.

    def progress(self) -> tuple[int, int]:
        """The bytes that have come, and of how many. Both are 0 while that is unknown."""
        return max(((int(it.n), int(it.total or 0)) for it in self.bars), default=(0, 0))

    def bar_class(self) -> Any:
        """For the hub's `tqdm_class`. It shows in a terminal as ever, and counts in any case."""
        from tqdm import tqdm

        bars = self.bars

        class Bar(tqdm):  # type: ignore[misc]
            def __init__(self, *args: Any, name: str = "", **options: Any) -> None:
                super().__init__(*args, **options | {"disable": None})
                if options.get("unit") == "B":
                    bars.append(self)

            def update(self, n: float | None = 1) -> None:
                if self.disable:
                    self.n += n or 0
                else:
                    super().update(n)

        return Bar


_arriving: list[Arrival] = []


def arrivals() -> list[Arrival]:
    return list(_arriving)


@contextmanager
def arriving(name: str, stage: Stage) -> Iterator[Arrival]:
    _arriving.append(arrival := Arrival(name, stage))
    try:
        yield arrival
    finally:
        _arriving.remove(arrival)
