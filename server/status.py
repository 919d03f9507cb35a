"""What the server tells of itself."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from redraft.server.access import MayAdminister, MayTranslate
from redraft.server.service import Served

router = APIRouter()


class Health(BaseModel):
    status: str = "ok"


class ServedModel(BaseModel):
    id: str
    source_lang: str
    target_lang: str


@router.get("/health")
@router.head("/health", include_in_schema=False)
async def health(service: Served) -> Health:
    """200 while the server can answer, 503 while its store is away. Needs no key."""
    await asyncio.to_thread(service.store.latest)  # Not in the threads that translations queue for.
    return Health()


@router.get("/models")
def list_models(caller: MayTranslate, service: Served) -> list[ServedModel]:
    """The language pairs that are served."""
    manifests = (plan.manifest for plan in service.offered.plans(caller.workspace()))
    return [ServedModel.model_validate(manifest, from_attributes=True) for manifest in manifests]


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(caller: MayAdminister, request: Request) -> Response:
    """Prometheus metrics of this server, over all its workers."""
    registry = request.app.state.metrics.registry
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
