"""The people of a workspace. A person is a named key, and a role is the key's rights."""

from datetime import datetime
from typing import Literal

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, ConfigDict, Field

from redraft.server.access import Caller, MayAdminister, MayPostedit
from redraft.server.projects.projects import Title
from redraft.server.schemas import Identified
from redraft.server.service import Served, Service
from redraft.store.keys import Key, Rights
from redraft.text.errors import InputError

router = APIRouter(prefix="/people")

Role = Literal["translator", "reviewer", "manager"]
ROLES: dict[Rights, Role] = {
    Rights.POSTEDIT: "translator",
    Rights.REVIEW: "reviewer",
    Rights.ADMIN: "manager",
}
_RIGHTS = {role: rights for rights, role in ROLES.items()}


class Colleague(BaseModel):
    name: str
    role: Role | None = Field(description="Null for a key that may only translate.")


class Holder(Colleague):
    id: str
    created: datetime
    revoked: datetime | None
    is_caller: bool


class Promotion(BaseModel):
    model_config = ConfigDict(extra="forbid")

    role: Role


class Invitation(Promotion):
    name: Title


class Invited(BaseModel):
    key: str = Field(description="It cannot be had again.")


@router.get("")
def list_colleagues(caller: MayPostedit, service: Served) -> list[Colleague]:
    """Those to whom work can be assigned."""
    keys = (it for it in _keys(caller, service) if it.name and not it.revoked)
    return [Colleague(name=it.name, role=ROLES[it.rights]) for it in keys if it.rights in ROLES]


@router.get("/keys")
def list_keys(caller: MayAdminister, service: Served) -> list[Holder]:
    """All keys of the workspace, oldest first."""
    return [
        Holder(
            name=key.name,
            role=ROLES.get(key.rights),
            id=key.id,
            created=key.created,
            revoked=key.revoked,
            is_caller=caller.key is not None and caller.key.id == key.id,
        )
        for key in _keys(caller, service)
    ]


@router.post("/keys")
def invite(invitation: Invitation, caller: MayAdminister, service: Served) -> Invited:
    """Make a key for someone. From the first key on, every request needs one."""
    if caller.key is None and invitation.role != "manager":
        raise InputError("the first key must be a manager's, or no one could make the next")
    name = " ".join(invitation.name.split())
    if any(
        it.name.casefold() == name.casefold() and not it.revoked for it in _keys(caller, service)
    ):
        raise InputError(f"{name} has a key already: revoke it first, or choose another name")
    return Invited(key=service.keys.create(caller.workspace(), _RIGHTS[invitation.role], name))


@router.put("/keys/{id}")
def set_role(id: str, promotion: Promotion, caller: MayAdminister, service: Served) -> Identified:
    """Give a key another role, from its next request on."""
    service.keys.set_rights(_of_another(id, caller, service).id, _RIGHTS[promotion.role])
    return Identified(id=id)


@router.delete("/keys/{id}")
def revoke(id: str, caller: MayAdminister, service: Served) -> Identified:
    """Revoke a key. Its holder's work stays."""
    service.keys.revoke(_of_another(id, caller, service).id)
    return Identified(id=id)


def _keys(caller: Caller, service: Service) -> list[Key]:
    return [key for key in service.keys.all() if key.workspace == caller.workspace()]


def _of_another(id: str, caller: Caller, service: Service) -> Key:
    if caller.key and caller.key.id == id:
        raise InputError("you would lock yourself out: only another manager can do this")
    if key := next((it for it in _keys(caller, service) if it.id == id), None):
        return key
    raise HTTPException(404, "this workspace has no such key")
