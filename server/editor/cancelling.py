"""Noticing that the sender of a slow request has given up on it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Annotated

from fastapi import Depends, Request


async def _watch(request: Request) -> AsyncIterator[Callable[[], bool]]:
    # FastAPI has read the body by now, so the only message left is that the connection has closed.
    closing = asyncio.ensure_future(request.receive())
    try:
        yield closing.done
    finally:
        closing.cancel()


Cancelled = Annotated[Callable[[], bool], Depends(_watch)]
