"""All that the files of an import hold, in the order in which it is to be learned."""

import math
import pickle
import tempfile
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice
from typing import IO

from redraft.engine.exchange.import_records import ImportOptions, Incoming, read_incoming
from redraft.engine.exchange.import_terms import merge_terms
from redraft.formats.file import File
from redraft.formats.memories.corpus import pair_files
from redraft.formats.reading import Reading
from redraft.store.records import PostEdit, Term

Progress = Callable[[int, int | None], None]  # Units done, of a total that is known after reading.

_HELD = 10_000  # Items that stay in memory. Later ones go to a temporary file.


class Queue:
    """Dated pairs come oldest first, since the last one learned counts most. Then the others."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._held: list[Incoming] = []
        self._offsets, self._dates = array("q"), array("d")
        self.workspaces: set[str] = set()

    def __len__(self) -> int:
        return len(self._dates)

    def add(self, item: Incoming) -> None:
        record = item.record
        date = record.created if isinstance(record, PostEdit) and not item.restored else None
        self._dates.append(date.timestamp() if date else math.inf)
        self.workspaces.add(record.workspace)
        if len(self._held) < _HELD:
            self._held.append(item)
        else:
            self._offsets.append(self._spool.tell())
            pickle.dump(item, self._spool)

    def batches(self, size: int) -> Iterator[tuple[int, list[Incoming]]]:
        """Each with the count so far. None mixes a backup's records with others."""
        items = map(self._load, sorted(range(len(self)), key=self._dates.__getitem__))
        done = 0
        for _, alike in groupby(items, lambda item: item.restored):
            while batch := list(islice(alike, size)):
                done += len(batch)
                yield done, batch

    def _load(self, index: int) -> Incoming:
        if index < _HELD:
            return self._held[index]
        self._spool.seek(self._offsets[index - _HELD])
        item: Incoming = pickle.load(self._spool)  # Only `add` has written to this nameless file.
        return item


@contextmanager
def read_all(
    files: Sequence[File],
    languages: tuple[str, str],
    options: ImportOptions,
    reading: Reading,
    progress: Progress,
) -> Iterator[Queue]:
    with tempfile.SpooledTemporaryFile(1 << 20) as spool:
        queue = Queue(spool)
        terms = []
        exported: dict[str, str] = {}
        for bitext in pair_files(files, *languages):
            for item in read_incoming(bitext, languages, options, reading):
                if isinstance(item.record, Term) and item.listing:
                    terms.append((item.record, item.listing))
                    exported[item.record.id] = item.exported_id
                else:
                    queue.add(item)
                if (done := len(queue) + len(terms)) % 200 == 0:
                    progress(done, None)
        for term, listing in merge_terms(terms, reading.skipped):
            queue.add(Incoming(term, exported_id=exported.get(term.id, ""), listing=listing))
        yield queue
