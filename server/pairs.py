"""The language pairs: what drafts each, and adding one while the server runs."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path
from pydantic import BaseModel, Field

from redraft.engine.pairs.plan import Languages, Plan, parse_pair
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


@router.get("")
def list_pairs(caller: MayPostedit, service: Served) -> list[ServedPair]:
    """The operator's pairs, and then those that the workspace has added."""
    ours = service.offered.added.all(caller.workspace())
    return [_shown(plan, service, ours) for plan in service.offered.plans(caller.workspace())]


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
