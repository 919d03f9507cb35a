"""The application: its routes, and the layers around them."""

from collections.abc import Sequence
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from redraft.engine import Engine
from redraft.engine.pairs.pairs import Pairs
from redraft.server import (
    api,
    cat,
    files,
    imports,
    inspection,
    jobs,
    pairs,
    preferences,
    projects,
    status,
)
from redraft.server.editor import include_editor
from redraft.server.errors import handle_errors
from redraft.server.gate import Gate
from redraft.server.metrics import Measure, Metrics
from redraft.server.schemas import Refusal
from redraft.server.service import Service
from redraft.server.settings import ServerSettings
from redraft.server.traffic.limits import Traffic
from redraft.server.upkeep import lifespan


def create_app(
    engines: Sequence[Engine] | Pairs, settings: ServerSettings | None = None
) -> FastAPI:
    """Serve engines that share one store, or pairs that are loaded as they are needed."""
    settings = settings or ServerSettings()
    app = FastAPIOffline(
        title="Redraft",
        summary="A translation server that learns from each post-edit.",
        version=version("redraft"),
        redoc_url=None,
        lifespan=lifespan,
        responses={
            "4XX": {"model": Refusal, "description": "The request was refused."},
            503: {"model": Refusal, "description": "The store is away."},
        },
    )
    offered = engines if isinstance(engines, Pairs) else Pairs.of(engines)
    app.state.service = Service(offered, settings)
    app.state.metrics = Metrics()
    app.state.traffic = Traffic(settings)

    app.include_router(api.router)
    app.include_router(preferences.router)
    app.include_router(pairs.router)
    app.include_router(files.router)
    app.include_router(imports.router)
    # FastAPI would build each route once more if a router with no prefix of its own held these.
    for router in projects.ROUTERS:
        app.include_router(router, tags=["projects"])
    app.include_router(inspection.router)
    app.include_router(jobs.router)
    app.include_router(status.router)
    app.include_router(cat.router, include_in_schema=False)
    include_editor(app)

    handle_errors(app)
    app.add_middleware(Gate, traffic=app.state.traffic)
    app.add_middleware(cat.Spellings)
    app.add_middleware(Measure, metrics=app.state.metrics, access_log=settings.access_log)
    return app
