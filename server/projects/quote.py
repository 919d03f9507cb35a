"""How nearly the memory has a project's segments, summed up as a quote."""

from typing import Literal

from fastapi import APIRouter, Response

from redraft.projects.documents.delivery import Delivered
from redraft.projects.quote import project as quotes
from redraft.projects.quote.project import Quote
from redraft.server.jobs import Bulk
from redraft.server.projects.download import attachment
from redraft.server.projects.opening import OpenedProject

router = APIRouter()


@router.get("/projects/{id}/quote", response_model=Quote)
def quote_project(
    project: OpenedProject, bulk: Bulk, format: Literal["json", "xlsx"] = "json"
) -> Quote | Response:
    """Words, characters and segments by band. The project's own post-edits are no matches."""
    name = project.project.name
    with bulk.job(project.project.workspace, "analysis", name):
        lines = quotes.analyze(project)
    if format == "xlsx":
        # openpyxl would add a tenth to the server's start.
        from redraft.projects.quote.spreadsheet import MEDIA_TYPE, write_spreadsheet

        return attachment(Delivered(f"{name} quote.xlsx", write_spreadsheet(lines), MEDIA_TYPE))
    return Quote.of(lines)
