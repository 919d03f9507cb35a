"""A stream of server-sent events for each open editor, and where each person is in a document."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool

from redraft.server.access import MayPostedit
from redraft.server.editor.watch import Listener, Watch
from redraft.server.projects.opening import Opened
from redraft.server.schemas import Scope
from redraft.store.database import StoreUnavailableError
from redraft.store.live import Cursor
from redraft.store.places import PRESENCE, Places

router = APIRouter(prefix="/documents/{id}")

# A stream renews its presence this often, and sends a line that keeps proxies from closing it.
_RENEWAL = PRESENCE.total_seconds() / 3


class Place(BaseModel):
    model_config = ConfigDict(extra="forbid")

    position: int = Field(ge=0, lt=2**31)
    translator: Scope = ""


@router.get("/events", response_class=StreamingResponse)
async def follow(
    request: Request,
    caller: MayPostedit,
    opened: Opened,
    revision: Annotated[int, Query(ge=0, lt=2**31)],
    sequence: Annotated[int, Query(ge=0, lt=2**63)],
    translator: Scope = "",
) -> StreamingResponse:
    """`changes` since a cursor, and the `presence` of colleagues.

    The stream ends when the document is deleted or the key is revoked. To ask again tells which.
    """
    actor, key = opened.actor.called(translator), caller.key.id if caller.key else None
    listener = Listener(opened.document, actor.name, key, Cursor(revision, sequence))
    places = Places(actor.database, opened.document, actor.name)
    events = _stream(listener, places, request.app.state.watch)
    # The header keeps nginx from holding events back.
    return StreamingResponse(events, 200, {"X-Accel-Buffering": "no"}, "text/event-stream")


@router.put("/place")
def keep_place(place: Place, opened: Opened) -> Place:
    """Note where the caller is, for colleagues to see and for the caller to resume."""
    actor = opened.actor.called(place.translator)
    Places(actor.database, opened.document, actor.name).move(place.position)
    return place


async def _stream(listener: Listener, places: Places, watch: Watch) -> AsyncIterator[bytes]:
    loop, renewal = asyncio.get_running_loop(), None
    try:
        watch.add(listener)
        with suppress(StoreUnavailableError):  # The page asks again, from its own cursor.
            text: bytes | None = b""
            while text is not None:
                await run_in_threadpool(places.stay)
                yield b": still here\n\n"
                listener.is_due = True
                # An empty text marks the time, which is cheaper than a timeout on every wait.
                renewal = loop.call_later(_RENEWAL, listener.inbox.put_nowait, b"")
                while text := await listener.inbox.get():
                    yield text
    finally:
        watch.listeners.discard(listener)
        if renewal:
            renewal.cancel()
        # The stream may have been cancelled, and then can wait for nothing.
        loop.run_in_executor(None, _leave, places)


def _leave(places: Places) -> None:
    with suppress(StoreUnavailableError):  # Then the presence runs out by itself.
        places.leave()
