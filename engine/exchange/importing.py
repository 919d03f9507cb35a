"""Learning from files: memories, glossaries and backups.

All files are read to their end first, so a broken one leaves no trace. Then small batches are
committed, without what the store has already, so an import can be stopped and run again.
"""

import secrets
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from redraft.engine.engine import Engine
from redraft.engine.exchange.import_plan import Step, plan
from redraft.engine.exchange.import_queue import Progress, read_all
from redraft.engine.exchange.import_records import ImportOptions
from redraft.engine.replica import Replica
from redraft.formats.file import File
from redraft.store.imports import Imports
from redraft.store.records import PostEdit, Preference, Term
from redraft.store.store import Store, StoreUnavailableError

__all__ = ["ImportOptions", "ImportReport", "import_files"]

BATCH = 200  # Small, so that a translator's own post-edit never waits long behind an import.
_REPORT_EVERY = 0.5  # Seconds between notes of progress in the store.

_About = tuple[str, str, tuple[str, str]]  # The names of the files, the sender and the languages.


@dataclass(slots=True)
class ImportReport:
    learned: int = 0  # New or changed units. A PO entry with plural forms is one.
    skipped: int = 0
    terms: int = 0  # How many of those learned are terms.
    plurals: int = 0  # Plural forms learned besides.
    replaced: int = 0  # How many of those learned took the place of another text.
    reasons: dict[str, int] = field(default_factory=dict)  # Why units were skipped.
    warnings: list[str] = field(default_factory=list)
    workspaces: list[str] = field(default_factory=list)
    id: str | None = None  # By which to undo it. None if nothing was changed.

    def count(self, step: Step) -> None:
        if step.item.plural:
            self.plurals += not step.skipped
        elif step.skipped:
            self.skip(Counter([step.skipped]))
        else:
            self.learned += 1
            self.terms += isinstance(step.record, Term)
            self.replaced += step.replaces is not None

    def skip(self, reasons: Counter[str]) -> None:
        for reason, count in (+reasons).items():
            self.skipped += count
            self.reasons[reason] = self.reasons.get(reason, 0) + count


def import_files(
    learner: Engine | Replica,
    files: Sequence[File],
    options: ImportOptions,
    progress: Progress = lambda done, total: None,
) -> ImportReport:
    replica = learner.replica if isinstance(learner, Engine) else learner
    name = ", ".join(file.name for file in files)[:500].encode(errors="replace").decode()
    about = name, options.sender.name if options.sender else "", replica.model.languages
    run = _Run(replica.store, options.id or secrets.token_hex(6), about, progress)
    report, reading = ImportReport(), options.reading()
    try:
        if options.workspace is not None:
            run.enter(options.workspace)
        with read_all(files, replica.model.languages, options, reading, run.advance) as queue:
            report.workspaces, report.warnings = sorted(queue.workspaces), reading.warnings
            report.skip(reading.skipped)
            for workspace in report.workspaces:
                run.enter(workspace)
            for done, batch in queue.batches(BATCH):
                steps = list(plan(replica.store, batch, overwrite=options.overwrite))
                _store(replica, [step for step in steps if not step.skipped], run.id)
                for step in steps:
                    report.count(step)
                run.advance(done, len(queue))
    except BaseException:
        with suppress(StoreUnavailableError):  # The first error says more.
            run.end(finished=False)
        raise
    run.end(finished=True)
    report.id = run.id if report.learned or report.plurals else None
    return report


def _store(replica: Replica, steps: list[Step], by: str) -> None:
    store = replica.store
    postedits = [(s.record, s.item.derived) for s in steps if isinstance(s.record, PostEdit)]
    if postedits and steps[0].item.restored:
        # Straight into the log, for every language pair: each engine takes its own from there.
        store.put_postedits(postedits, by)
    elif postedits:
        replica.put_postedits(postedits, by)
    if terms := [step.record for step in steps if isinstance(step.record, Term)]:
        store.put_terms(terms, by)
    if preferences := [step.record for step in steps if isinstance(step.record, Preference)]:
        store.put_preferences(preferences, by)
    for workspace in {step.record.workspace for step in steps}:
        replica.catch_up(workspace)


class _Run:
    """An import's entry in each workspace that it writes to."""

    def __init__(self, store: Store, id: str, about: _About, progress: Progress) -> None:
        self._store, self.id, self._about, self._progress = store, id, about, progress
        self._entries: dict[str, Imports] = {}
        self._reported = time.monotonic()

    def enter(self, workspace: str) -> None:
        if workspace not in self._entries:
            imports = Imports(self._store.database, workspace)
            imports.begin(self.id, *self._about)
            self._entries[workspace] = imports

    def advance(self, done: int, total: int | None) -> None:
        """Raises if the import has been cancelled."""
        self._progress(done, total)
        if done == total or time.monotonic() > self._reported + _REPORT_EVERY:
            self._reported = time.monotonic()
            for imports in self._entries.values():
                imports.advance(self.id, done, total)

    def end(self, *, finished: bool) -> None:
        for imports in self._entries.values():
            imports.end(self.id, "done" if finished else "stopped")
