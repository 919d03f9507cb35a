"""The browser editor: its page, and the routes under `/editor` that serve it alone."""

from fastapi import FastAPI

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
from redraft.server.editor.page import include_page
from redraft.server.editor.watch import Watch

_ROUTES = (session, people, sharing, live, assistance, entries, statistics, *quality.ROUTES)


def include_editor(app: FastAPI) -> None:
    for routes in _ROUTES:
        app.include_router(routes.router, prefix="/editor", tags=["editor"])
    app.state.watch = Watch(app.state.service.store.database)
    include_page(app)
