"""One task reads the news for all of a process's open editors, and hands each its own."""

import asyncio
import contextvars
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

import msgspec
from starlette.concurrency import run_in_threadpool

from redraft.server.projects.shown import ShownSegment
from redraft.store.database import Database, StoreUnavailableError
from redraft.store.documents import Document
from redraft.store.keys import Keys
from redraft.store.live import Cursor, Head, NewsReader, heads
from redraft.store.places import present

_EVERY = 0.2  # Seconds. It is most of the time that a change takes to reach a colleague.
_LEARNED_EVERY = 3  # Seconds between two messages that say only that the memory has changed.


@dataclass(eq=False, slots=True)
class Listener:
    """One open editor."""

    document: Document
    person: str
    key: str | None  # The id of its key.
    cursor: Cursor
    is_due: bool = True  # Whether to check its key and its colleagues, even if there is no news.
    colleagues: dict[str, int | None] | None = None
    told: float = -_LEARNED_EVERY  # When it last got changes.
    # Its next events, or None if the stream is to end. No more are read until it takes these.
    inbox: asyncio.Queue[bytes | None] = field(default_factory=asyncio.Queue)


class Watch:
    """A waiting stream holds no thread and no connection. With no stream, nothing runs."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.listeners: set[Listener] = set()
        self._task: asyncio.Task[None] | None = None

    def add(self, listener: Listener) -> None:
        self.listeners.add(listener)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._poll(), context=contextvars.Context())

    async def _poll(self) -> None:
        while self.listeners:
            ready = [it for it in self.listeners if it.inbox.empty()]
            with suppress(StoreUnavailableError):  # Each stream meets it at its next renewal.
                for listener, events in await run_in_threadpool(self.read, ready):
                    listener.inbox.put_nowait(events)
            await asyncio.sleep(_EVERY)

    def read(self, listeners: Sequence[Listener]) -> list[tuple[Listener, bytes | None]]:
        """The next events of each listener that has any.

        Editors of one document share what is read for it.
        """
        found = heads(self._database, {it.document.id for it in listeners})
        gone = [it for it in listeners if it.document.id not in found]
        moved = [
            it
            for it in listeners
            if (head := found.get(it.document.id)) and (it.is_due or head.cursor != it.cursor)
        ]
        if not moved:
            return [(it, None) for it in gone]
        keys, reader, now = Keys(self._database), NewsReader(self._database), time.monotonic()
        admitted = keys.standing() if keys.in_use() else {None}
        people = present(self._database, list({it.document.id for it in moved}))

        @cache
        def changes(document: Document, since: Cursor, head: Head) -> tuple[bytes, bool]:
            news = reader.news(document, since, head)
            shown = [ShownSegment.of(it, document.source_lang) for it in news.segments]
            is_urgent = news.recut or news.rechecked or bool(shown)
            event = _event("changes", news._asdict() | {"segments": shown})
            return event if is_urgent or news.learned else b"", is_urgent

        # All is read before any listener is changed, so a store that fails here loses no news.
        read = [(it, *changes(it.document, it.cursor, found[it.document.id])) for it in moved]
        events: list[tuple[Listener, bytes | None]] = [(it, None) for it in gone]
        for it, text, is_urgent in read:
            if text and not is_urgent and now < it.told + _LEARNED_EVERY:
                text = b""  # Its cursor stays, so it is told later.
            else:
                it.cursor, it.told = found[it.document.id].cursor, now if text else it.told
            others = {name: at for name, at in people[it.document.id].items() if name != it.person}
            if others != it.colleagues:
                it.colleagues, text = others, text + _event("presence", others)
            it.is_due = False
            if it.key not in admitted or text:
                events.append((it, text if it.key in admitted else None))
        return events


def _event(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(data))
