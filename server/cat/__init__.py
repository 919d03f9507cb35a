"""The protocols that CAT tools' connectors already speak, as thin adapters over the engines."""

from fastapi import APIRouter
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from redraft.server.cat import (
    deepl,
    libretranslate,
    modernmt,
    modernmt_content,
    modernmt_memories,
    opuscat,
)

PROTOCOLS = libretranslate, modernmt, modernmt_content, modernmt_memories, opuscat

router = APIRouter()
for _protocol in (*PROTOCOLS, deepl):
    router.include_router(_protocol.router)


class Spellings:
    """Middleware that rewrites the connectors' ways of naming a route to the one that we use."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if path.lower().startswith("/mtrestservice/"):
            scope["path"] = path.lower()
        elif path.startswith(("/v2/", "/v3/")):
            # DeepL's own clients drop the last part of an address that does not end in a slash.
            scope["path"] = f"/deepl{path}"
        elif path.startswith("/modernmt/") and scope.get("method") == "POST":
            scope["method"] = Headers(scope=scope).get("x-http-method-override", "POST").upper()
        await self.app(scope, receive, send)
