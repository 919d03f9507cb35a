"""A stream of server-sent events for each open editor, and where each person is in a document."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool

from redraft.server.access import bearer_secret
from redraft.server.editor.opening import OpenDocument, Opened
from redraft.server.editor.shown import ShownSegment
from redraft.server.editor.watch import Watch
from redraft.server.schemas import Scope
from redraft.store.database import StoreUnavailableError
from redraft.store.live import Cursor, news
from redraft.store.places import PRESENCE, Places

router = APIRouter(prefix="/documents/{id}")

# A stream renews its presence this often, and sends a line that keeps proxies from closing it.
_RENEWAL = PRESENCE.total_seconds() / 3


class Place(BaseModel):
    model_config = ConfigDict(extra="forbid")

    position: int = Field(ge=0, lt=2**31)
    translator: Scope = ""


class Listener:
    """One open editor. Its methods read the store, so they are not for the event loop."""

    def __init__(self, opened: OpenDocument, person: str, secret: str, cursor: Cursor) -> None:
        self.cursor = cursor
        self._opened, self._secret = opened, secret
        self._places = Places(opened.service.store.database, opened.document, person)
        self._present: dict[str, int | None] | None = None
        self._renewed = time.monotonic() - _RENEWAL

    @property
    def patience(self) -> float:
        """Seconds until it must be heard from again."""
        return self._renewed + _RENEWAL - time.monotonic()

    def hear(self) -> bytes | None:
        """The events since the last call, or None if the stream is to end."""
        document, service = self._opened.document, self._opened.service
        if not service.keys.verify(self._secret) and service.keys.in_use():
            return None
        text = b""
        if self.patience <= 0:
            self._places.stay()
            self._renewed, text = time.monotonic(), b": still here\n\n"
        if (found := news(service.store.database, document, self.cursor)) is None:
            return None
        self.cursor = found.cursor
        if found.recut or found.segments or found.learned:
            shown = [ShownSegment.of(it, document.source_lang) for it in found.segments]
            text += _event("changes", found._asdict() | {"segments": shown})
        if (present := self._places.others()) != self._present:
            self._present = present
            text += _event("presence", present)
        return text

    def leave(self) -> None:
        with suppress(StoreUnavailableError):  # Then the presence runs out by itself.
            self._places.leave()


@router.get("/events", response_class=StreamingResponse)
async def follow(
    request: Request,
    opened: Opened,
    revision: Annotated[int, Query(ge=0, lt=2**31)],
    sequence: Annotated[int, Query(ge=0, lt=2**63)],
    translator: Scope = "",
) -> StreamingResponse:
    """`changes` since a cursor, and the `presence` of colleagues.

    The stream ends when the document is deleted or the key is revoked. To ask again tells which.
    """
    person, secret = opened.caller.person(translator), (bearer_secret(request) or "").strip()
    listener = Listener(opened, person, secret, Cursor(revision, sequence))
    events = _stream(listener, opened.document.id, request.app.state.watch)
    # The header keeps nginx from holding events back.
    return StreamingResponse(events, 200, {"X-Accel-Buffering": "no"}, "text/event-stream")


@router.put("/place")
def keep_place(place: Place, opened: Opened) -> Place:
    """Note where the caller is, for colleagues to see and for the caller to resume."""
    person = opened.caller.person(place.translator)
    Places(opened.service.store.database, opened.document, person).move(place.position)
    return place


async def _stream(listener: Listener, document: str, watch: Watch) -> AsyncIterator[bytes]:
    try:
        with suppress(StoreUnavailableError):  # The page asks again, from its own cursor.
            while (text := await run_in_threadpool(listener.hear)) is not None:
                if text:
                    yield text
                await watch.until_past(document, listener.cursor, listener.patience)
    finally:
        # The stream may have been cancelled, and then can wait for nothing.
        asyncio.get_running_loop().run_in_executor(None, listener.leave)


def _event(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(data))
