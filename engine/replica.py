"""One process's copy of what the log says. It writes to the log, and changes only by reading it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from threading import Lock
from typing import Self

from redraft.engine.circle import Circle
from redraft.engine.follower import Direction, Follower, Turn
from redraft.engine.model.folder import Model
from redraft.engine.online import OnlineSystem
from redraft.engine.settings import Settings
from redraft.language.word_caches import forget_words
from redraft.memory.lesson import parse_derived
from redraft.memory.workspace import AligningWorkspace
from redraft.native._native import Vocabulary
from redraft.store.feed import Feed, changed_workspaces
from redraft.store.records import PostEdit, Term
from redraft.store.shares import Shares
from redraft.store.store import Store
from redraft.store.terms import new_term
from redraft.text.errors import InputError
from redraft.text.pacing import checkpoint


class Replica:
    """An online system for each workspace of a store. Thread-safe.

    Each is loaded when it is first needed, and catches up without holding up the others.
    """

    def __init__(
        self, store: Store, new_system: Callable[..., OnlineSystem], turn: Turn | None = None
    ) -> None:
        """With `turn`, it also learns what that makes of each record of the reverse pair."""
        self.store, self._new_system = store, new_system
        self._blank = new_system()
        self.model = self._blank.model
        self._direction = Direction(self.model.languages, turn)
        self._followers: dict[str, Follower] = {}
        self._shares = Shares(store.database)
        self._circle = self._new_circle()
        self._renewing = Lock()
        self.sequence = 0  # Every workspace has read the log at least this far.

    @classmethod
    def for_import(cls, model: Model, store: Store) -> Self:
        """One that keeps only what it needs to align new post-edits, and so stays small."""
        return cls(
            store, partial(OnlineSystem, model, Settings(), workspace_type=AligningWorkspace)
        )

    def system(self, workspace: str) -> OnlineSystem:
        """A workspace's system, up to date with the log. Asking for one does not create it."""
        if (reads := self._reads(workspace)) is not None:
            return self._in_circle(workspace, reads)
        if workspace not in self._followers and not self._feed(workspace).news(0):
            return self._blank
        return self._follower(workspace).catch_up()

    def catch_up(self, workspace: str | None = None) -> None:
        """Reads the log ahead of need: for one workspace if that is loaded, or else for all."""
        if workspace is None:
            latest = self.store.latest()
            for name in changed_workspaces(self.store.database, self.sequence):
                checkpoint()
                self._refresh(name)
            self.sequence = latest
            self._refresh_circle()
        elif workspace in self._followers:
            self._refresh(workspace)
        elif workspace in self._circle.followers:
            self.system(workspace)

    def put_postedits(
        self, entries: Sequence[tuple[PostEdit, Mapping[str, str]]], by: str | None = None
    ) -> int:
        """Stores a batch, with any derived data by model. Returns how many are new or changed."""
        systems = {name: self.system(name) for name in {entry[0].workspace for entry in entries}}
        completed = []
        for postedit, derived in entries:
            require_text(postedit.source, postedit.target, "post-edit")
            if not parse_derived(derived.get(self.model.id)):
                checkpoint()
                ours = systems[postedit.workspace].align(postedit)
                derived = {**derived, self.model.id: ours.to_json()}
            completed.append((postedit, derived))
        return self.store.put_postedits(completed, by)

    def add_terms(self, pairs: Sequence[tuple[str, str]], workspace: str) -> list[str]:
        """Returns their ids, which follow from the source terms: so each has one target."""
        return self.put_terms([new_term(self.model.languages, *pair, workspace) for pair in pairs])

    def put_terms(self, terms: Sequence[Term]) -> list[str]:
        """Stores terms from `new_term`, and returns their ids."""
        self.store.put_terms(terms)
        return [term.id for term in terms]

    def _reads(self, workspace: str) -> list[str] | None:
        """The workspaces whose memories it reads. None if it is not in the circle.

        The store is asked each time, so that unsharing takes effect at once in every process.
        """
        if not self._blank.workspace.unshared().keeps_all:
            return None
        reads, readers = self._shares.of(workspace)
        return reads if reads or readers or workspace in self._circle.followers else None

    def _in_circle(self, workspace: str, reads: Sequence[str]) -> OnlineSystem:
        system = self._circle.system(workspace, reads)
        for name in (workspace, *reads):
            self._followers.pop(name, None)
        return system

    def _refresh_circle(self) -> None:
        """So that no idle reader keeps a memory alive that has been unshared or deleted."""
        for name in list(self._circle.followers):
            self.system(name)
        if self._circle.is_wasteful and self._renewing.acquire(blocking=False):
            try:
                renewed = self._new_circle()
                for name in list(self._circle.followers):
                    if any(sharing := self._shares.of(name)):
                        renewed.system(name, sharing.reads)
                self._circle = renewed
                forget_words()
            finally:
                self._renewing.release()

    def _new_circle(self) -> Circle:
        def new_follower(workspace: str, vocabulary: Vocabulary) -> Follower:
            new_system = partial(self._new_system, vocabulary=vocabulary)
            return Follower(self.store, self._feed(workspace), self._direction, new_system)

        return Circle(self.model.vocabulary, new_follower)

    def _refresh(self, workspace: str) -> None:
        if (reads := self._reads(workspace)) is not None:
            self._in_circle(workspace, reads)
            return
        follower = self._follower(workspace)
        follower.catch_up()
        if follower.is_wasteful and self._renewing.acquire(blocking=False):
            try:  # Requests go on using the old one, until the new one is ready.
                renewed = self._new_follower(workspace)
                renewed.catch_up()
                self._followers[workspace] = renewed
                forget_words()
            finally:
                self._renewing.release()

    def _follower(self, workspace: str) -> Follower:
        known = self._followers.get(workspace)
        return known or self._followers.setdefault(workspace, self._new_follower(workspace))

    def _new_follower(self, workspace: str) -> Follower:
        return Follower(self.store, self._feed(workspace), self._direction, self._new_system)

    def _feed(self, workspace: str) -> Feed:
        return Feed(self.store.database, workspace, self.model.id)


def require_text(source: str, target: str, what: str) -> None:
    for side, text in (("source", source), ("target", target)):
        if not text.strip():
            raise InputError(f"the {side} of a {what} cannot be empty")
