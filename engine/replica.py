"""One process's copy of what the log says. It writes to the log, and changes only by reading it."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from threading import Lock
from typing import Self

from msgspec import DecodeError

from redraft.engine.model.folder import Model
from redraft.engine.online import OnlineSystem
from redraft.engine.settings import Settings
from redraft.formats.languages import matches
from redraft.memory.lesson import Derived
from redraft.memory.workspace import AligningWorkspace
from redraft.store.records import Change, PostEdit, Term, check_text
from redraft.store.store import Store
from redraft.text.errors import InputError

_BATCH = 500


class Replica:
    """An online system for each workspace of a store. Thread-safe."""

    def __init__(self, store: Store, new_system: Callable[[], OnlineSystem]) -> None:
        self.store, self._new_system = store, new_system
        self._systems: dict[str, OnlineSystem] = {}
        self._blank = new_system()
        self.model = self._blank.model
        self._sequence = 0
        self._lock = Lock()
        self.catch_up()

    @classmethod
    def for_import(cls, model: Model, store: Store) -> Self:
        """One that keeps only what it needs to align new post-edits, and so stays small."""
        return cls(store, partial(OnlineSystem, model, Settings(), None, AligningWorkspace))

    def system(self, workspace: str) -> OnlineSystem:
        """A workspace's system, up to date with the log. Asking for one does not create it."""
        self.catch_up()
        return self._system(workspace)

    def catch_up(self) -> None:
        with self._lock:
            while True:
                changes = self.store.changes(self._sequence, self.model.id, _BATCH)
                derived = self._derived(changes)
                for change in changes:
                    self._apply(change, derived.get(change.sequence))
                    self._sequence = change.sequence
                if len(changes) < _BATCH:
                    return

    def put_postedits(self, entries: Sequence[tuple[PostEdit, Mapping[str, str]]]) -> int:
        """Stores a batch, with any derived data by model. Returns how many are new or changed."""
        self.catch_up()
        completed = []
        for postedit, derived in entries:
            require_text(postedit.source, postedit.target, "post-edit")
            if not parse_derived(derived.get(self.model.id)):
                ours = self._system(postedit.workspace).align(postedit)
                derived = {**derived, self.model.id: ours.to_json()}
            completed.append((postedit, derived))
        count = self.store.put_postedits(completed)
        self.catch_up()
        return count

    def add_terms(self, pairs: Sequence[tuple[str, str]], workspace: str) -> list[str]:
        """Returns their ids, which follow from the source terms: so each has one target."""
        terms = []
        for source, target in pairs:
            require_text(source, target, "term")
            key = repr((*self.model.languages, check_text(source, "source").strip()))
            id = hashlib.sha256(key.encode()).hexdigest()[:32]
            terms.append(Term(id, *self.model.languages, source.strip(), target.strip(), workspace))
        self.store.put_terms(terms)
        self.catch_up()
        return [term.id for term in terms]

    def _system(self, workspace: str) -> OnlineSystem:
        return self._systems.get(workspace, self._blank)

    def _derived(self, changes: Sequence[Change]) -> dict[int, Derived]:
        """By sequence. What another model learned is aligned anew, and stored for next time."""
        derived, fresh = {}, {}
        for change in changes:
            if isinstance(change.record, PostEdit) and self._is_ours(change.record):
                if (stored := parse_derived(change.derived)) is None:
                    stored = self._system(change.workspace).align(change.record)
                    fresh[change.sequence] = stored.to_json()
                derived[change.sequence] = stored
        # If another replica stored its own first, that is the one that all must learn.
        for sequence, data in self.store.put_derived(self.model.id, fresh).items():
            derived[sequence] = parse_derived(data) or derived[sequence]
        return derived

    def _apply(self, change: Change, derived: Derived | None) -> None:
        record = change.record if change.record and self._is_ours(change.record) else None
        if record and change.workspace not in self._systems:
            self._systems[change.workspace] = self._new_system()
        system = self._system(change.workspace)
        if isinstance(record, Term):
            system.apply_term(record)
        elif record and derived:
            system.apply(change.sequence, record, derived)
        elif change.kind == "term":
            system.forget_term(change.id)
        else:
            system.forget(change.id)

    def _is_ours(self, record: PostEdit | Term) -> bool:
        return all(map(matches, (record.source_lang, record.target_lang), self.model.languages))


def require_text(source: str, target: str, what: str) -> None:
    for side, text in (("source", source), ("target", target)):
        if not text.strip():
            raise InputError(f"the {side} of a {what} cannot be empty")


def parse_derived(data: str | None) -> Derived | None:
    """None if it is missing or unsound: a backup may have been edited by hand."""
    try:
        return Derived.from_json(data) if data else None
    except (DecodeError, RecursionError):
        return None
