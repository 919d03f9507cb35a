"""One process's copy of what the log says. It writes to the log, and changes only by reading it."""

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
from redraft.store.records import Change, PostEdit, Preference, Record, Term
from redraft.store.store import Store
from redraft.store.terms import new_term
from redraft.text.errors import InputError

_BATCH = 500


class Replica:
    """An online system for each workspace of a store. Thread-safe."""

    def __init__(self, store: Store, new_system: Callable[[], OnlineSystem]) -> None:
        self.store, self._new_system = store, new_system
        self._systems: dict[str, OnlineSystem] = {}
        self._blank = new_system()
        self.model = self._blank.model
        self._preference_names: dict[str, str] = {}  # By id, for those of our language pair.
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

    def put_postedits(
        self, entries: Sequence[tuple[PostEdit, Mapping[str, str]]], by: str | None = None
    ) -> int:
        """Stores a batch, with any derived data by model. Returns how many are new or changed."""
        self.catch_up()
        completed = []
        for postedit, derived in entries:
            require_text(postedit.source, postedit.target, "post-edit")
            if not parse_derived(derived.get(self.model.id)):
                ours = self._system(postedit.workspace).align(postedit)
                derived = {**derived, self.model.id: ours.to_json()}
            completed.append((postedit, derived))
        count = self.store.put_postedits(completed, by)
        self.catch_up()
        return count

    def add_terms(self, pairs: Sequence[tuple[str, str]], workspace: str) -> list[str]:
        """Returns their ids, which follow from the source terms: so each has one target."""
        return self.put_terms([new_term(self.model.languages, *pair, workspace) for pair in pairs])

    def put_terms(self, terms: Sequence[Term]) -> list[str]:
        """Stores terms from `new_term`, and returns their ids."""
        self.store.put_terms(terms)
        self.catch_up()
        return [term.id for term in terms]

    def preferences(self, workspace: str) -> dict[str, str]:
        with self.system(workspace).workspace.reading() as memory:
            return dict(memory.preferences)

    def set_preference(self, name: str, value: str | None, workspace: str) -> None:
        """None unsets it."""
        new = [Preference(*self.model.languages, name, value, workspace)] if value else []
        # An earlier model may have spelled this language pair in another way.
        ours = filter(self._is_ours, self.store.iter_preferences(workspace))
        ended = {old.id for old in ours if old.name == name} - {record.id for record in new}
        self.store.delete_all("preference", workspace, ended)
        self.store.put_preferences(new)
        self.catch_up()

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
        elif isinstance(record, Preference):
            self._preference_names[record.id] = record.name
            system.set_preference(record.name, record.value)
        elif record and derived:
            system.apply(change.sequence, record, derived)
        elif change.kind == "term":
            system.forget_term(change.id)
        elif change.kind == "postedit":
            system.forget(change.id)
        elif name := self._preference_names.get(change.id):
            system.set_preference(name, None)

    def _is_ours(self, record: Record) -> bool:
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
