"""An engine's copy of what the log says, which changes only by catching up with it."""

from collections.abc import Sequence
from threading import Lock

from msgspec import DecodeError

from redraft.engine.learning import derive
from redraft.engine.model import Model
from redraft.formats.languages import matches
from redraft.memory.segment import Derived, Segment
from redraft.memory.workspace import Workspace
from redraft.store.records import Change, PostEdit, Term
from redraft.store.store import Store

_BATCH = 500


def parse_derived(data: str | None) -> Derived | None:
    """None if it is missing or unsound: a backup may have been edited by hand."""
    try:
        return Derived.from_json(data) if data else None
    except (DecodeError, RecursionError):
        return None


class Replica:
    def __init__(
        self, model: Model, store: Store, workspace_type: type[Workspace] = Workspace
    ) -> None:
        self._model, self._store, self._workspace_type = model, store, workspace_type
        self._workspaces: dict[str, Workspace] = {}
        self._blank = self._new_workspace()
        self._sequence = 0
        self._lock = Lock()

    def __getitem__(self, name: str) -> Workspace:
        """Asking for a workspace does not create it."""
        return self._workspaces.get(name, self._blank)

    def catch_up(self) -> None:
        with self._lock:
            while True:
                changes = self._store.changes(self._sequence, self._model.id, _BATCH)
                derived = self._derived(changes)
                for change in changes:
                    self._apply(change, derived.get(change.sequence))
                    self._sequence = change.sequence
                if len(changes) < _BATCH:
                    return

    def _derived(self, changes: Sequence[Change]) -> dict[int, Derived]:
        """By sequence. What another model learned is aligned anew, and stored for next time."""
        derived, fresh = {}, {}
        for change in changes:
            if isinstance(change.record, PostEdit) and self._is_ours(change.record):
                if (stored := parse_derived(change.derived)) is None:
                    workspace = self[change.workspace]
                    with workspace.lock.reading():
                        stored = derive(change.record, self._model, workspace)
                    fresh[change.sequence] = stored.to_json()
                derived[change.sequence] = stored
        for sequence, data in self._store.put_derived(self._model.id, fresh).items():
            derived[sequence] = parse_derived(data) or derived[sequence]  # A replica may be first.
        return derived

    def _apply(self, change: Change, derived: Derived | None) -> None:
        record = change.record if change.record and self._is_ours(change.record) else None
        if record and change.workspace not in self._workspaces:
            self._workspaces[change.workspace] = self._new_workspace()
        workspace = self[change.workspace]
        with workspace.lock.writing():
            if change.kind == "term":
                workspace.glossary.remove(change.id)
            else:
                workspace.remove(change.id)
            if isinstance(record, Term):
                workspace.glossary.add(record)
            elif record and derived:
                workspace.add(
                    Segment.encode(change.sequence, record, derived, workspace.vocabulary)
                )

    def _is_ours(self, record: PostEdit | Term) -> bool:
        return all(map(matches, (record.source_lang, record.target_lang), self._model.languages))

    def _new_workspace(self) -> Workspace:
        return self._workspace_type(self._model.vocabulary, self._model.link_counts)
