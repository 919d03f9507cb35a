"""Sharing a memory between workspaces. A key opens only one, so an act on two needs two keys."""

from typing import Literal

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.sharing import move_entry
from redraft.server.access import Caller, MayAdminister, MayPostedit
from redraft.server.schemas import Identified, Name
from redraft.server.service import Served, Service
from redraft.store.keys import Rights
from redraft.store.shares import Shares

router = APIRouter(prefix="/sharing")


class Sharing(BaseModel):
    reads: list[str]
    readers: list[str] = Field(description="Only a manager is told.")


class Other(BaseModel):
    model_config = ConfigDict(extra="forbid")

    other: Name = Field(description="The other workspace.")
    key: str = Field("", max_length=1000, description="One of its keys, if the server has keys.")


class Move(Other):
    kind: Literal["postedit", "term"]
    id: Name
    keep: bool = Field(False, description="Leave it in this workspace too.")


@router.get("")
def get_sharing(caller: MayPostedit, service: Served) -> Sharing:
    """The workspaces whose memories this one reads, and those that read its own."""
    reads, readers = Shares(service.store.database).of(caller.workspace())
    return Sharing(reads=reads, readers=readers if caller.rights.include(Rights.ADMIN) else [])


@router.post("/readers")
def share(reader: Other, caller: MayAdminister, service: Served) -> Sharing:
    """Let another workspace read this one's memory. It takes a manager of both."""
    _require(reader, Rights.ADMIN, caller, service)
    Shares(service.store.database).share(caller.workspace(), reader.other)
    return get_sharing(caller, service)


@router.delete("")
def unshare(other: Name, caller: MayAdminister, service: Served) -> Sharing:
    """End the sharing with another workspace, whichever of the two reads."""
    shares, own = Shares(service.store.database), caller.workspace()
    if not (shares.unshare(own, other) or shares.unshare(other, own)):
        raise HTTPException(404, f"this workspace shares nothing with {other}")
    return get_sharing(caller, service)


@router.post("/moves")
def move(entry: Move, caller: MayPostedit, service: Served) -> Identified:
    """Move a post-edit or a term into a memory that this workspace reads."""
    _require(entry, Rights.POSTEDIT, caller, service)
    move_entry(caller.actor(service), entry.kind, entry.id, entry.other, keep=entry.keep)
    return Identified(id=entry.id)


def _require(named: Other, rights: Rights, caller: Caller, service: Service) -> None:
    """The answer is the same whether or not there is such a workspace."""
    key = service.keys.verify(named.key.strip()) if caller.key else None
    if caller.key and not (key and key.workspace == named.other and key.rights.include(rights)):
        raise HTTPException(403, f"this needs a key of {named.other} with {rights} rights")
