"""What the editor must know before it shows anything."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from redraft.projects.documents import sample
from redraft.server.access import MayPostedit
from redraft.server.editor.people import ROLES, Role
from redraft.server.projects.documents import Header, header
from redraft.server.projects.opening import Acting
from redraft.server.service import Served
from redraft.store import workspaces

router = APIRouter()


class LanguagePair(BaseModel):
    source_lang: str
    target_lang: str


class Session(BaseModel):
    workspace: str
    signed_in: bool
    name: str = Field(description="The key's, if it has one.")
    role: Role
    languages: list[LanguagePair]
    has_sample: bool
    may_fetch: bool = Field(
        description="Whether a pair has a neural model, which may have to come."
    )


@router.get("/session")
def describe_session(caller: MayPostedit, service: Served) -> Session:
    """The caller's workspace and the language pairs."""
    pairs = service.pairs(caller.workspace())
    return Session(
        workspace=caller.workspace(),
        signed_in=caller.key is not None,
        name=caller.person(""),
        role=ROLES[caller.rights],
        languages=[
            LanguagePair(source_lang=source, target_lang=target) for source, target in pairs
        ],
        has_sample=sample.pair_among(pairs) is not None,
        may_fetch=any(plan.neural for plan in service.offered.plans(caller.workspace())),
    )


@router.get("/workspaces")
def list_workspaces(caller: MayPostedit, service: Served) -> list[str]:
    """Those that the caller may open. A key opens only its own."""
    return (
        [caller.workspace()]
        if caller.key
        else list(workspaces.list_workspaces(service.store.database))
    )


@router.get("/names")
def list_names(actor: Acting) -> dict[str, str]:
    """The name of each document, by the id that its post-edits have as their `document`."""
    return actor.documents.names(actor.workspace)


@router.post("/sample")
def add_sample(actor: Acting, service: Served) -> Header:
    """Start work on the sample document."""
    return Header(**header(sample.add_sample(actor, service.pairs(actor.workspace))))
