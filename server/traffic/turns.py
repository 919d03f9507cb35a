"""Jobs take turns: each workspace in order, and within one, each of its jobs."""

from collections import deque
from threading import Event, Lock


class Turns:
    """A job is known by an event of its own, which is set while it has a turn."""

    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._waiting: dict[str, deque[Event]] = {}  # By workspace, the next one first.
        self._lock = Lock()

    def ask(self, workspace: str, turn: Event) -> None:
        """Joins the queue at its end, and gives up the turn that the job may have."""
        with self._lock:
            self._give_up(workspace, turn)
            self._waiting.setdefault(workspace, deque()).append(turn)
            self._deal()

    def leave(self, workspace: str, turn: Event) -> None:
        with self._lock:
            self._give_up(workspace, turn)
            self._deal()

    def _give_up(self, workspace: str, turn: Event) -> None:
        if turn.is_set():
            turn.clear()
            self._free += 1
            # Workspaces that came during this turn go before the same workspace's other jobs.
            if others := self._waiting.pop(workspace, None):
                self._waiting[workspace] = others
        elif turn in self._waiting.get(workspace, ()):
            self._waiting[workspace].remove(turn)
            if not self._waiting[workspace]:
                del self._waiting[workspace]

    def _deal(self) -> None:
        while self._free and self._waiting:
            workspace = next(iter(self._waiting))
            queue = self._waiting.pop(workspace)
            queue.popleft().set()
            self._free -= 1
            if queue:
                self._waiting[workspace] = queue
