"""The language pairs: what drafts each, and adding one while the server runs."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path
from pydantic import BaseModel, Field

from redraft.engine.pairs.plan import Languages, Plan, parse_pair
from redraft.neural.serving.arrivals import Stage, arrivals
from redraft.neural.serving.catalogue import listings
from redraft.neural.settings import NeuralSettings
from redraft.server.access import MayAdminister, MayPostedit
from redraft.server.api import NO_QUERY
from redraft.server.schemas import Addressed, Identified, Language
from redraft.server.service import Served, Service

router = APIRouter(prefix="/pairs")

Id = Annotated[str, Path(max_length=80, description="As in `en:de`.")]


class PairRequest(Addressed):
    source_lang: Language
    target_lang: Language


class ServedPair(BaseModel):
    id: str
    source_lang: str
    target_lang: str
    bitext: int = Field(description="The sentence pairs that its model was trained on.")
    neural: str | None = Field(description="Until it is loaded, what it will try: perhaps `auto`.")
    llm: str | None
    loaded: bool = Field(description="Whether the process that answers has it in memory.")
    lacks_neural: bool = Field(description="Whether its neural model could not be had.")
    removable: bool = Field(description="Whether this workspace has added it.")


class ArrivingModel(BaseModel):
    name: str
    stage: Stage
    done: int = Field(description="Bytes.")
    total: int = Field(description="0 while it is unknown.")


class Arrivals(BaseModel):
    models: list[ArrivingModel]
    is_due: bool = Field(description="Whether a pair has yet to load a neural model.")


@router.get("")
def list_pairs(caller: MayPostedit, service: Served) -> list[ServedPair]:
    """The operator's pairs, and then those that the workspace has added."""
    ours = service.offered.added.all(caller.workspace())
    return [_shown(plan, service, ours) for plan in service.offered.plans(caller.workspace())]


@router.get("/arrivals")
def list_arrivals(caller: MayPostedit, service: Served) -> Arrivals:
    """The models that the process which answers is fetching or converting."""
    loaded, plans = service.offered.pool.loaded(), service.offered.plans(caller.workspace())
    waiting = [plan for plan in plans if plan.neural and plan.languages not in loaded]
    # A model's name tells its languages, and those of another workspace are secret.
    ours = {name for plan in waiting for name in _models_of(plan)}
    return Arrivals(
        models=[
            ArrivingModel(
                name=PurePath(it.name).name,
                stage=it.stage,
                done=it.progress()[0],
                total=it.progress()[1],
            )
            for it in arrivals()
            if it.name.partition("@")[0] in ours
        ],
        is_due=bool(waiting),
    )


@router.post("", dependencies=NO_QUERY)
def add_pair(body: PairRequest, caller: MayAdminister, service: Served) -> ServedPair:
    """Serve one more pair, with the server's drafters or else the catalogue's model."""
    languages = body.source_lang.strip(), body.target_lang.strip()
    plan = service.offered.add(caller.workspace(body.workspace), languages)
    return _shown(plan, service, [plan.languages])


@router.post("/{id}/load", dependencies=NO_QUERY)
def load_pair(id: Id, caller: MayAdminister, service: Served) -> ServedPair:
    """Load a pair ahead of its first use. One that lacks its neural model tries again."""
    plan = service.offered.choose(caller.workspace(), *parse_pair(id))
    loaded = service.offered.pool.loaded().get(plan.languages)
    if loaded and loaded.parts.warning:
        service.offered.pool.remove(plan.languages)
    service.engine(caller.workspace(), *plan.languages)
    return _shown(plan, service, service.offered.added.all(caller.workspace()))


@router.delete("/{id}", dependencies=NO_QUERY)
def remove_pair(id: Id, caller: MayAdminister, service: Served) -> Identified:
    """Stop serving a pair that this workspace has added. Its post-edits and terms stay."""
    if not service.offered.remove(caller.workspace(), parse_pair(id)):
        raise HTTPException(404, "this workspace has added no such pair: see GET /pairs")
    return Identified(id=id)


def _models_of(plan: Plan) -> list[str]:
    settings, listed = NeuralSettings(), [it.name for it in listings(*plan.languages)]
    return [
        *(it.partition("@")[0] for it in plan.neural),
        *listed,
        settings.aligner,
        settings.judge,
    ]


def _shown(plan: Plan, service: Service, ours: list[Languages]) -> ServedPair:
    neural, llm = next(iter(plan.neural), None), plan.llm
    if loaded := service.offered.pool.loaded().get(plan.languages):
        neural = loaded.parts.drafter.name if loaded.parts.drafter else None
    return ServedPair(
        id=":".join(plan.languages),
        source_lang=plan.languages[0],
        target_lang=plan.languages[1],
        bitext=plan.manifest.sizes.get("pairs", 0),
        neural=neural and PurePath(neural).name,  # Where a folder lies is the operator's affair.
        llm=PurePath(llm.model).name if llm else None,
        loaded=loaded is not None,
        lacks_neural=bool(loaded and loaded.parts.warning),
        removable=plan.languages in ours,
    )
