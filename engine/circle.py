"""The workspaces of a replica that share a memory, or read one."""

from collections.abc import Callable, Sequence

from redraft.engine.follower import LEAST_WASTE, Follower
from redraft.engine.online import OnlineSystem
from redraft.native._native import Vocabulary


class Circle:
    """They number their words alike, so that one can read another's tables where they lie.

    A number says nothing of who has used the word, so no workspace learns of another by it.
    """

    def __init__(
        self, base: Vocabulary, new_follower: Callable[[str, Vocabulary], Follower]
    ) -> None:
        self._vocabulary, self._new_follower = Vocabulary(base), new_follower
        self.followers: dict[str, Follower] = {}

    def system(self, workspace: str, reads: Sequence[str]) -> OnlineSystem:
        """Up to date with the log, as are those that it reads."""
        system, *shared = (self._follower(name).catch_up() for name in (workspace, *reads))
        system.read_also(shared)
        return system

    @property
    def is_wasteful(self) -> bool:
        """Words leave the vocabulary only when all its workspaces are loaded anew."""
        followers = list(self.followers.values())
        removed, held = (sum(it.turnover()[n] for it in followers) for n in (0, 1))
        return any(it.was_deleted for it in followers) or removed > max(LEAST_WASTE, held)

    def _follower(self, workspace: str) -> Follower:
        known = self.followers.get(workspace)
        new = known or self._new_follower(workspace, self._vocabulary)
        return self.followers.setdefault(workspace, new)
