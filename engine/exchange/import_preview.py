"""What an import would do, without doing it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from redraft.engine.exchange.import_plan import plan
from redraft.engine.exchange.import_queue import read_all
from redraft.engine.exchange.importing import BATCH, ImportOptions, ImportReport
from redraft.formats.file import File
from redraft.store.records import Preference, Record, Term
from redraft.store.store import Store
from redraft.text.pacing import checkpoint

SHOWN = 10  # Rows, and replacements, in a preview.


@dataclass(frozen=True, slots=True)
class Column:
    heading: str  # Or its number, in a table without a header.
    role: str  # Empty if it is not read.


@dataclass(frozen=True, slots=True)
class PreviewRow:
    source: str
    target: str
    kind: str  # `pair`, `term`, `forbidden`, `untranslatable` or `preference`.
    replaces: str | None = None  # The target that the store has now.


@dataclass(slots=True)
class Preview(ImportReport):
    languages: list[str] = field(default_factory=list)  # All that the files name.
    columns: list[Column] = field(default_factory=list)
    rows: list[PreviewRow] = field(default_factory=list)  # The first, whether new or known.
    replacements: list[PreviewRow] = field(default_factory=list)  # The first of `replaced`.


def preview_files(
    store: Store, languages: tuple[str, str], files: Sequence[File], options: ImportOptions
) -> Preview:
    reading = options.reading()
    with read_all(files, languages, options, reading, lambda done, total: checkpoint()) as queue:
        preview = Preview(warnings=reading.warnings, workspaces=sorted(queue.workspaces))
        preview.languages = reading.languages
        preview.columns = [Column(*column) for column in reading.columns]
        preview.skip(reading.skipped)
        for _, batch in queue.batches(BATCH):
            checkpoint()
            for step in plan(store, batch, overwrite=options.overwrite):
                preview.count(step)
                if len(preview.rows) < SHOWN:
                    preview.rows.append(PreviewRow(*_show(step.record)))
                if step.replaces and not step.skipped and len(preview.replacements) < SHOWN:
                    row = PreviewRow(*_show(step.record), replaces=_show(step.replaces)[1])
                    preview.replacements.append(row)
    return preview


def _show(record: Record) -> tuple[str, str, str]:
    if isinstance(record, Preference):
        return record.name, record.value, "preference"
    kind = "pair"
    if isinstance(record, Term):
        kind = "forbidden" * record.forbidden or "untranslatable" * record.untranslatable or "term"
    return record.source, record.target, kind
