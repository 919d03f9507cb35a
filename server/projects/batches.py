"""Confirming a document's exact matches, and approving its confirmed segments, all at once."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.segments import batches
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import Opened, document_router
from redraft.server.schemas import Scope, SegmentText

of_document = document_router()

SEGMENTS_LIMIT = 200_000  # In one document.


class Matching(BaseModel):
    model_config = ConfigDict(extra="forbid")

    in_context: bool = Field(False, description="Only those with the same key or neighbours.")
    translator: Scope = ""


class Approval(BaseModel):
    model_config = ConfigDict(extra="forbid")

    seen: Annotated[
        dict[Annotated[int, Field(ge=0, lt=2**31)], SegmentText], Field(max_length=SEGMENTS_LIMIT)
    ] = Field(description="By position, the target that the reviewer has seen.")
    translator: Scope = ""


class Counted(BaseModel):
    count: int


class Waiting(BaseModel):
    exact: int
    in_context: int = Field(description="Of those.")


@of_document.get("/exact-matches")
def count_matches(opened: Opened, bulk: Bulk, translator: Scope = "") -> Waiting:
    """How many untouched segments have an exact match."""
    with bulk.job(opened.document.workspace, "matching", opened.document.name):
        found = [fits for _, fits in batches.exact_matches(opened.by(translator))]
    return Waiting(exact=len(found), in_context=sum(found))


@of_document.post("/exact-matches")
def confirm_matches(matching: Matching, opened: Opened, bulk: Bulk) -> Counted:
    """Fill each untouched segment that has an exact match, and confirm it."""
    with bulk.job(opened.document.workspace, "matching", opened.document.name):
        opened = opened.by(matching.translator)
        return Counted(count=batches.confirm_matches(opened, only_in_context=matching.in_context))


@of_document.post("/approvals")
def approve_segments(approval: Approval, opened: Opened, bulk: Bulk) -> Counted:
    """Approve those that are finished and still read as they were seen, and their repetitions."""
    with bulk.job(opened.document.workspace, "approval", opened.document.name):
        return Counted(count=batches.approve_all(opened.by(approval.translator), approval.seen))
