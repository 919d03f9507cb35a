"""The browser editor: its page, and the routes under `/editor` that serve it alone."""

from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from redraft.server.editor import (
    assistance,
    entries,
    live,
    people,
    quality,
    session,
    sharing,
    statistics,
)
from redraft.server.editor.watch import Watch

_ROUTES = (session, people, sharing, live, assistance, entries, statistics, quality)
_STATIC = Path(__file__).parents[1] / "static"

# Only this server's own files run, and no string can become markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)


def include_editor(app: FastAPI) -> None:
    router = APIRouter(prefix="/editor", tags=["editor"])
    for routes in _ROUTES:
        router.include_router(routes.router)
    app.include_router(router)
    app.state.watch = Watch(app.state.service.store.database)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_api_route("/", _page, methods=["GET", "HEAD"], include_in_schema=False)


async def _page() -> FileResponse:
    return FileResponse(_STATIC / "index.html", headers={"Content-Security-Policy": _POLICY})
