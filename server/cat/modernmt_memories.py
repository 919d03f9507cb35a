"""ModernMT's cloud API: memories. Each is one domain of the key's workspace."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException
from pydantic import AliasChoices, BaseModel, Field

from redraft.projects.actor import Actor
from redraft.projects.memory import forget
from redraft.server.cat.modernmt import USER, Answer, Calling, success
from redraft.server.cat.parameters import Sent
from redraft.server.schemas import Name, Scope
from redraft.server.service import Served
from redraft.store.keys import Rights
from redraft.store.memories import Memories, Memory

router = APIRouter(prefix="/modernmt/memories")


class NewMemory(BaseModel):
    name: Scope
    description: Scope | None = None
    external_id: Name | None = None


class Renaming(BaseModel):
    name: Scope | None = None
    description: Scope | None = None


class References(BaseModel):
    """MateCat names several memories at once, by ids of its own, with commas between."""

    ids: Scope = Field("", validation_alias=AliasChoices("memories", "external_ids"))

    def connect(self, memories: Memories) -> list[Memory]:
        """Those that are new are created."""
        ids = filter(None, self.ids.split(","))
        return [memories.find(id) or memories.create(id, external_id=id) for id in ids]


def _memories(caller: Calling, service: Served) -> Memories:
    return Memories(service.store.database, caller.require(Rights.POSTEDIT).workspace())


Own = Annotated[Memories, Depends(_memories)]


def _memory(reference: str, memories: Own) -> Memory:
    if memory := memories.find(reference):
        return memory
    raise HTTPException(404, "there is no such memory: create it with POST /modernmt/memories")


def _connected(reference: Name, memories: Own) -> Memory:
    """MateCat teaches memories under ids of its own, whether or not it has connected them."""
    if reference.isdecimal():
        return _memory(reference, memories)
    return memories.find(reference) or memories.create(reference, external_id=reference)


Named = Annotated[Memory, Depends(_memory)]
Connected = Annotated[Memory, Depends(_connected)]


@router.get("")
def list_memories(memories: Own) -> Answer:
    return success([_describe(memory, memories) for memory in memories.all()])


@router.post("")
def create(memories: Own, sent: Sent) -> Answer:
    new = sent.read(NewMemory)
    return success(
        _describe(memories.create(new.name, new.description or "", new.external_id), memories)
    )


@router.post("/connect")
def connect(memories: Own, sent: Sent) -> Answer:
    return success(
        [_describe(memory, memories) for memory in sent.read(References).connect(memories)]
    )


@router.get("/{reference}")
def get(memory: Named, memories: Own) -> Answer:
    return success(_describe(memory, memories))


@router.put("/{reference}")
def rename(memory: Named, memories: Own, sent: Sent) -> Answer:
    new = sent.read(Renaming)
    description = memory.description if new.description is None else new.description
    return success(
        _describe(memories.rename(memory, new.name or memory.name, description), memories)
    )


@router.delete("/{reference}")
def delete(memory: Named, memories: Own, service: Served) -> Answer:
    actor = Actor(service, memories.workspace)
    forget(actor, "postedit", memories.postedits(memory))
    forget(actor, "term", memories.terms(memory))
    memories.delete(memory)
    return success(_describe(memory, memories))


def _describe(memory: Memory, memories: Memories) -> Answer:
    return {
        "id": memory.id,
        "name": memory.name,
        "description": memory.description,
        "externalId": memory.external_id,
        "owner": {"user": USER},
        "hasGlossary": bool(memories.terms(memory)),
        "creationDate": memory.created.isoformat(timespec="seconds"),
    }
