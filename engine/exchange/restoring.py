"""Restoring from any backup that a release has written: a whole store, or JSON Lines."""

from contextlib import closing
from itertools import islice
from pathlib import Path

from redraft.engine.exchange.backup import read_backup
from redraft.formats.file import File
from redraft.formats.memories.jsonl import is_backup
from redraft.store import restore
from redraft.store.records import PostEdit, Preference, Term
from redraft.store.store import Store

_BATCH = 2000


def restore_backup(backup: Path, location: str | Path) -> restore.Restored:
    file = File.at(backup)
    is_lines = file.suffix in (".jsonl", ".ndjson") and is_backup(file)
    return restore.restore(backup, location, _store_lines if is_lines else restore.unpack)


def _store_lines(backup: Path, plain: Path) -> None:
    lines = read_backup(File.at(backup))
    with closing(Store(plain)) as store:
        while batch := [line[1:] for line in islice(lines, _BATCH)]:
            store.put_postedits([(r, derived) for r, derived in batch if isinstance(r, PostEdit)])
            store.put_terms(record for record, _ in batch if isinstance(record, Term))
            store.put_preferences(record for record, _ in batch if isinstance(record, Preference))
