"""What every request passes before it reaches a route: the origin check, the limits, the key."""

import asyncio
import re

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redraft.server.access import identify
from redraft.server.errors import RETRY_SOON, answer
from redraft.server.origin import check_origin
from redraft.server.settings import ServerSettings
from redraft.store.store import StoreUnavailableError

# Routes that take whole files, and so get the larger limit.
UPLOADS = re.compile(
    r"/import(/preview)?|/translate/file|/editor/documents|/libretranslate/translate_file"
    r"|/modernmt/memories/[^/]+/(content|glossary)|/mtrestservice/(customize|preorderbatch)"
)
CAT_TOOLS = ("/modernmt/", "/libretranslate/", "/mtrestservice/")

_CURL_DEFAULT = "application/x-www-form-urlencoded"


class Gate:
    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self.app = app
        self.settings = settings
        self.in_flight = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        self.in_flight += 1
        try:
            try:
                limit = await self._admit(request)
            except (HTTPException, StoreUnavailableError) as error:
                response = await answer(request, error)
                return await response(scope, receive, send)
            return await self.app(scope, self._limited(receive, limit), _private(send))
        finally:
            self.in_flight -= 1

    async def _admit(self, request: Request) -> int:
        """Refuses what the headers alone rule out. Returns how many bytes the body may have."""
        settings, path = self.settings, request.scope["path"]
        check_origin(request, settings.allowed_hosts)
        if self.in_flight > settings.max_requests and path != "/health":
            message = f"over {settings.max_requests} requests are in flight: try again shortly"
            raise HTTPException(429, message, RETRY_SOON)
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
