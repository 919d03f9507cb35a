"""What an engine keeps of its latest answers."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Generic, NamedTuple, Self, TypeVar

from redraft.memory.lock import Locked
from redraft.memory.workspace import Workspace

_Value = TypeVar("_Value")


class Stamp(NamedTuple):
    """It changes when a workspace loses a post-edit, which any earlier answer may quote."""

    workspace: Locked[Workspace]
    removals: tuple[tuple[int, int], ...]  # Of itself and of each that it reads, by identity.

    @classmethod
    def of(cls, workspace: Locked[Workspace]) -> Self:
        with workspace.reading() as memory:
            return cls(workspace, tuple((id(it), it.removals) for it in (memory, *memory.shared)))


class Recent(Generic[_Value]):
    """A small cache whose values are taken out to be used, so that no two threads share one."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._values: OrderedDict[tuple[Stamp, Hashable], _Value] = OrderedDict()
        self._lock = Lock()

    def put(self, stamp: Stamp, key: Hashable, value: _Value) -> None:
        with self._lock:
            self._values[stamp, key] = value
            self._values.move_to_end((stamp, key))
            if len(self._values) > self._capacity:
                self._values.popitem(last=False)

    def take(self, stamp: Stamp, key: Hashable) -> _Value | None:
        with self._lock:
            return self._values.pop((stamp, key), None)

    def drop_outdated(self) -> None:
        with self._lock:
            held = list(self._values)
        outdated = {it for it in {stamp for stamp, _ in held} if it != Stamp.of(it.workspace)}
        for stamp, key in held:
            if stamp in outdated:
                self.take(stamp, key)
