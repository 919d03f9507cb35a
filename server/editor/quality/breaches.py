"""The finished segments that break a term, and each of them rewritten so that it does not."""

from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.revision import breaches
from redraft.projects.revision.breaches import BrokenTerm, Offer, find_term
from redraft.projects.revision.rewrites import Rewording, Rewritten
from redraft.server.editor.quality.rewrites import rewriting
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import Acting, Opened, OpenedProject, Position
from redraft.server.schemas import TERM_LIMIT, Name, Scope, SegmentText
from redraft.store.records import NAME_LIMIT, check_text

router = APIRouter()

TermId = Annotated[str, Path(max_length=NAME_LIMIT)]


class Accepted(BaseModel):
    document: Name
    position: int = Field(ge=0, lt=2**31)
    before: SegmentText
    after: SegmentText = Field(min_length=1)


class Acceptance(BaseModel):
    model_config = ConfigDict(extra="forbid")

    changes: list[Accepted]
    translator: Scope = ""


@router.get("/projects/{id}/breaches")
def list_broken_terms(project: OpenedProject, bulk: Bulk) -> list[BrokenTerm]:
    """Each term that the project's finished segments break, the most often broken first."""
    with bulk.job(project.project.workspace, "checks", project.project.name):
        return breaches.broken_terms(project)


@router.get("/terms/{term}/breaches")
def list_breaches(term: TermId, actor: Acting, bulk: Bulk) -> BrokenTerm:
    """The finished segments that break one term, in all of the workspace's projects."""
    found = find_term(actor, term)
    with bulk.job(actor.workspace, "checks", found.target):
        return breaches.breaches_of(actor, found)


@router.get("/documents/{id}/segments/{position}/rewording")
def offer_rewording(
    position: Position,
    opened: Opened,
    term: Annotated[str, Query(max_length=NAME_LIMIT)],
    former: Annotated[str, Query(max_length=TERM_LIMIT, description="With commas between.")] = "",
) -> Offer:
    """The segment with the term in place of its former translation. Nothing is stored."""
    words = list(filter(None, map(str.strip, former.split(","))))
    return breaches.offer(opened, position, find_term(opened.actor, term), words)


@router.post("/terms/{term}/rewordings")
def accept_rewordings(term: TermId, acceptance: Acceptance, actor: Acting, bulk: Bulk) -> Rewritten:
    """Store the offers that were accepted. The segments stay finished, and are learned anew."""
    found = find_term(actor, term)
    rewordings = [
        Rewording(it.document, it.position, check_text(it.before), check_text(it.after))
        for it in acceptance.changes
    ]
    with rewriting(bulk, actor, found.target) as progress:
        return breaches.accept(actor.called(acceptance.translator), found, rewordings, progress)
