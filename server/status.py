"""What the server tells of itself."""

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
def health(service: Served) -> Health:
    """200 while the server can answer, 503 while its store is away. Needs no key."""
    service.store.latest()
    return Health()


@router.get("/models")
def list_models(caller: MayTranslate, service: Served) -> list[ServedModel]:
    """The language pairs that are served."""
    return [ServedModel.model_validate(e.model, from_attributes=True) for e in service.engines]


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(caller: MayAdminister, request: Request) -> Response:
    """Prometheus metrics of this process."""
    registry = request.app.state.metrics.registry
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
