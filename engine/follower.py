"""One workspace's online system, which changes only by reading that workspace's log."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from threading import Lock

from redraft.engine.online import OnlineSystem
from redraft.language.tags import matches
from redraft.memory.lesson import Derived, Lesson, parse_derived
from redraft.store.feed import Feed
from redraft.store.records import Change, Kind, PostEdit, Record
from redraft.store.rows import TABLES
from redraft.store.store import Store
from redraft.text.pacing import checkpoint

Turn = Callable[[Record], Record | None]

_BATCH = 500  # Changes in one step, during which the workspace is locked.
LEAST_WASTE = 500  # Fewer removals than this are not worth loading a workspace again.


@dataclass(frozen=True, slots=True)
class Direction:
    """Which records an engine learns: those of its pair, and with `turn` those of the reverse."""

    languages: tuple[str, str]
    turn: Turn | None = None

    def is_direct(self, source_lang: str, target_lang: str) -> bool:
        if (source_lang, target_lang) == self.languages:
            return True
        return matches(source_lang, self.languages[0]) and matches(target_lang, self.languages[1])

    def reads(self, pair: str) -> bool:
        one, _, other = pair.partition(":")
        return self.is_direct(one, other) or (bool(self.turn) and self.is_direct(other, one))

    def adopt(self, record: Record | None) -> Record | None:
        if record is None or self.is_direct(record.source_lang, record.target_lang):
            return record
        is_reverse = self.is_direct(record.target_lang, record.source_lang)
        return self.turn(record) if self.turn and is_reverse else None


class Follower:
    """Thread-safe. It works in short steps, and whichever thread needs it takes the next one."""

    def __init__(
        self, store: Store, feed: Feed, direction: Direction, new_system: Callable[[], OnlineSystem]
    ) -> None:
        self._store, self._feed, self._direction = store, feed, direction
        self._new_system = new_system
        self._system = new_system()
        self._sequence = 0
        self._loading: Iterator[None] | None = None
        self._lock = Lock()
        self.was_deleted = False  # Whether its workspace has ever been.

    def catch_up(self) -> OnlineSystem:
        """Returns the system, which then knows all that was committed before this call."""
        while not self._step():
            checkpoint()
        return self._system

    @property
    def is_wasteful(self) -> bool:
        """A removed record leaves its words behind, since a vocabulary can only grow."""
        removed, held = self.turnover()
        return removed > max(LEAST_WASTE, held)

    def turnover(self) -> tuple[int, int]:
        """How many post-edits it has removed since it was loaded, and how many it holds."""
        with self._system.workspace.reading() as workspace:
            return workspace.removals, len(workspace.own)

    def _step(self) -> bool:
        """Returns whether it has caught up."""
        with self._lock:
            if loading := self._loading:
                self._loading = None  # After an error it starts again.
                for _ in loading:
                    self._loading = loading
                    break
                return False
            if (news := self._feed.news(self._sequence)) is None:  # The workspace was deleted.
                self._system, self._sequence, self.was_deleted = self._new_system(), 0, True
                return False
            latest = max(news.values(), default=self._sequence)
            skip = [pair for pair in news if pair and not self._direction.reads(pair)]
            if len(skip) < len(news):
                if not self._sequence:
                    self._loading = self._load(latest, skip)
                    return False
                changes = self._feed.changes(self._sequence, skip, _BATCH)
                self._system.follow(self._prepared(changes, self._system))
                self._sequence = changes[-1].sequence
                if len(changes) == _BATCH:
                    return False
            self._sequence = max(self._sequence, latest)
            return True

    def _load(self, until: int, skip: Sequence[str]) -> Iterator[None]:
        """Learns the records that stand, without the history of those that have ended."""
        system = self._new_system()
        batches = (batch for kind in TABLES for batch in self._standing(kind, until, skip))
        workspace = system.workspace.unshared()  # No lock could be held from thread to thread.
        held_back: list[list[Change]] = []

        def aligned() -> Iterator[list[Lesson]]:
            for changes in batches:
                if (lessons := self._lessons(changes, system)) is None:
                    held_back.append(changes)
                    return
                yield lessons

        if workspace.keeps_all:
            yield from workspace.fill(aligned())
        for changes in chain(held_back, batches):
            system.follow(self._prepared(changes, system))
            yield
        self._system, self._sequence = system, until

    def _standing(self, kind: Kind, until: int, skip: Sequence[str]) -> Iterator[list[Change]]:
        after = 0
        while changes := self._feed.standing(kind, after, until, skip, _BATCH):
            yield changes
            after = changes[-1].sequence

    def _lessons(self, changes: Sequence[Change], system: OnlineSystem) -> list[Lesson] | None:
        """None unless all are post-edits that need no aligning, which reads those before them."""
        lessons: list[Lesson] = []
        workspace = system.workspace.unshared()
        known = len(workspace.by_id)
        for change in changes:
            if (record := self._direction.adopt(change.record)) is None:
                continue
            derived = parse_derived(change.derived)
            if not (derived and isinstance(record, PostEdit)):
                return None
            if system.is_stale(record, derived, known + len(lessons)):
                return None
            lessons.append(Lesson.encode(change.sequence, record, derived, workspace.vocabulary))
        return lessons

    def _prepared(
        self, changes: Sequence[Change], system: OnlineSystem
    ) -> list[tuple[Change, Record | None, Derived | None]]:
        """What another model or an earlier release learned is aligned anew, and stored."""
        records = [self._direction.adopt(change.record) for change in changes]
        derived: dict[int, Derived] = {}
        fresh, stale = {}, {}
        with system.workspace.reading() as workspace:
            known = len(workspace.by_id)
        for change, record in zip(changes, records, strict=True):
            if isinstance(record, PostEdit):
                stored = parse_derived(change.derived)
                if not stored or system.is_stale(record, stored, known + len(derived)):
                    stored = system.align(record, stored)
                    fresh[change.sequence], stale[change.sequence] = (
                        stored.to_json(),
                        change.derived,
                    )
                derived[change.sequence] = stored
        # If another replica stored its own first, that is the one that all must learn.
        for sequence, data in self._store.put_derived(system.model.id, fresh, stale).items():
            derived[sequence] = parse_derived(data) or derived[sequence]
        return [(c, r, derived.get(c.sequence)) for c, r in zip(changes, records, strict=True)]
