"""What every request passes before it reaches a route: the origin check, the limits, the key."""

import asyncio
import re

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redraft.formats.limits import Limits, limited_to
from redraft.server.access import identify
from redraft.server.errors import answer
from redraft.server.origin import check_origin
from redraft.server.traffic.limits import Traffic
from redraft.server.traffic.visit import Visit
from redraft.store.store import StoreUnavailableError
from redraft.text.pacing import paced_by

# Routes that take whole files, and so get the larger limit.
UPLOADS = re.compile(
    r"/import(/preview)?|/(translate|check)/file|/analyze|/libretranslate/translate_file"
    r"|/modernmt/memories/[^/]+/(content|glossary)|/mtrestservice/(customize|preorderbatch)"
    r"|/projects/[^/]+/documents(/[^/]+/versions)?|/projects/-/sync"
    r"|/deepl/v2/document|/deepl/v[23]/glossaries(/.*)?"
)
CAT_TOOLS = ("/deepl/", "/modernmt/", "/libretranslate/", "/mtrestservice/")

_CURL_DEFAULT = "application/x-www-form-urlencoded"


class Gate:
    def __init__(self, app: ASGIApp, traffic: Traffic) -> None:
        self.app, self.traffic, self.settings = app, traffic, traffic.settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        visit = request.state.visit = Visit(self.traffic, scope, receive, _private(send))
        limits = Limits(self.settings.max_unpacked_bytes, self.settings.max_segments)
        with paced_by(visit.checkpoint, visit.check_wanted), limited_to(limits):
            return await visit.serve(self._pass(request, visit))

    async def _pass(self, request: Request, visit: Visit) -> None:
        try:
            limit = await self._admit(request, visit)
        except (HTTPException, StoreUnavailableError) as error:
            response = await answer(request, error)
            return await response(request.scope, visit.receive, visit.send)
        return await self.app(request.scope, self._limited(visit.receive, limit), visit.send)

    async def _admit(self, request: Request, visit: Visit) -> int:
        """Refuses what the headers alone rule out. Returns how many bytes the body may have."""
        settings, path = self.settings, request.scope["path"]
        check_origin(request, settings.allowed_hosts)
        if path != "/health":
            visit.places.enter_context(self.traffic.requests.place())
        upload = UPLOADS.fullmatch(path)
        limit = settings.max_upload_bytes if upload else settings.max_body_bytes
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            raise _too_large(limit)
        if request.method in ("GET", "HEAD") or path.startswith(CAT_TOOLS):
            return limit
        # FastAPI reads a body before it asks who sent it. Strangers must not fill the disk.
        await identify(request)
        kind = request.headers.get("content-type", _CURL_DEFAULT)
        if not upload and kind.startswith((_CURL_DEFAULT, "text/")):
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
        return limit

    def _limited(self, receive: Receive, limit: int) -> Receive:
        size, complete = 0, False

        async def limited() -> Message:
            nonlocal size, complete
            try:
                async with asyncio.timeout(None if complete else self.settings.stall_seconds):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, "the body stalled: send it again") from None
            size += len(message.get("body", b""))
            complete = not message.get("more_body")
            if size > limit:
                raise _too_large(limit)
            return message

        return limited


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"the body is over this route's limit of {limit:,} bytes: split it")


def _private(send: Send) -> Send:
    """Answers hold a client's text: no cache may keep them, and no browser may run them."""

    async def private(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.setdefault("cache-control", "no-store")
            headers.setdefault("x-content-type-options", "nosniff")
        await send(message)

    return private
