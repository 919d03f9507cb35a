"""One query for all of a process's open documents wakes the streams of those that changed."""

import asyncio
import contextvars
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from redraft.store.database import Database, StoreUnavailableError
from redraft.store.live import Cursor, cursors

_EVERY = 0.2  # Seconds. It is most of the time that a change takes to reach a colleague.


class Watch:
    """A waiting stream holds no thread and no connection. With no stream, nothing runs."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[asyncio.Event, tuple[str, Cursor]] = {}
        self._task: asyncio.Task[None] | None = None

    async def until_past(self, document: str, cursor: Cursor, patience: float) -> None:
        """Returns once the document has moved on from the cursor or is gone, or after a time."""
        moved = asyncio.Event()
        self._waiting[moved] = document, cursor
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._poll(), context=contextvars.Context())
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(moved.wait(), patience)
        finally:
            del self._waiting[moved]

    async def _poll(self) -> None:
        while self._waiting:
            await asyncio.sleep(_EVERY)
            waiting = dict(self._waiting)
            ids = {document for document, _ in waiting.values()}
            with suppress(StoreUnavailableError):  # The streams meet it when their patience ends.
                found = await run_in_threadpool(cursors, self._database, ids)
                for moved, (document, cursor) in waiting.items():
                    if found.get(document) != cursor:
                        moved.set()
