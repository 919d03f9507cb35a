"""The quality checks: of a text as it is typed, of a document, and of a project."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, ConfigDict

from redraft.projects.checks import reports
from redraft.projects.checks.reports import Report, ShownFinding
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import Acting, Opened, OpenedProject, Position, document_router
from redraft.server.projects.shown import as_json
from redraft.server.schemas import Identified, SegmentText
from redraft.store.dismissals import Dismissals

router = APIRouter()
of_document = document_router()

FindingId = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]


class Typed(BaseModel):
    model_config = ConfigDict(extra="forbid")

    target: SegmentText


@of_document.post("/segments/{position}/findings")
def check_text(position: Position, typed: Typed, opened: Opened) -> list[ShownFinding]:
    """Check a text as if it were the segment's target. Nothing is stored."""
    return reports.check_text(opened, position, typed.target)


@of_document.get("/findings", response_model=Report)
def check_document(opened: Opened, bulk: Bulk) -> Response:
    """The findings of all segments that have a target."""
    with bulk.job(opened.document.workspace, "checks", opened.document.name):
        return as_json(reports.check_document(opened))


@router.get("/projects/{id}/findings", response_model=Report)
def check_project(project: OpenedProject, bulk: Bulk) -> Response:
    """As for a document."""
    with bulk.job(project.project.workspace, "checks", project.project.name):
        return as_json(reports.check_project(project))


@router.put("/projects/-/dismissals/{id}")
def dismiss(id: FindingId, actor: Acting) -> Identified:
    """Dismiss a finding, wherever in the workspace the same source has it."""
    Dismissals(actor.database, actor.workspace).mark(id, dismissed=True)
    return Identified(id=id)


@router.delete("/projects/-/dismissals/{id}")
def restore(id: FindingId, actor: Acting) -> Identified:
    """Have a dismissed finding count again."""
    Dismissals(actor.database, actor.workspace).mark(id, dismissed=False)
    return Identified(id=id)
