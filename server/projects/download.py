"""Downloading a document or a project, and what stands in the way of that being final."""

from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Response

from redraft.projects.documents import delivery
from redraft.projects.documents.delivery import Choices, Delivered, Readiness
from redraft.projects.documents.review_table import review_table
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import Opened, OpenedProject, document_router

router = APIRouter()
of_document = document_router()


async def _choices(
    outdated: Annotated[
        bool, Query(description="Also write the translations of older sources.")
    ] = False,
    finished_only: Annotated[
        bool, Query(description="Leave out unfinished strings, where an app then falls back.")
    ] = False,
) -> Choices:
    return Choices(outdated, finished_only)


Chosen = Annotated[Choices, Depends(_choices)]


@of_document.get("/readiness")
def document_readiness(opened: Opened) -> Readiness:
    """How many segments are unfinished, and in which way."""
    return delivery.readiness(opened.actor.project(opened.document.project), [opened])


@router.get("/projects/{id}/readiness")
def project_readiness(project: OpenedProject) -> Readiness:
    """As for a document."""
    return delivery.readiness(project, project.documents())


@of_document.get("/download", response_class=Response)
def download(
    opened: Opened,
    choices: Chosen,
    format: Literal["original", "tmx", "review"] = "original",
) -> Response:
    """The translated file, the finished segments as TMX, or a Word table for a reviewer."""
    if format == "review":
        return attachment(review_table(opened))
    if format == "tmx":
        return attachment(delivery.document_tmx(opened))
    return attachment(delivery.document_file(opened, choices))


@router.get("/projects/{id}/download", response_class=Response)
def download_project(project: OpenedProject, bulk: Bulk, choices: Chosen) -> Response:
    """A ZIP file with a folder for each language, or the return package of a Trados package."""
    with bulk.job(project.project.workspace, "download", project.project.name) as job:
        return attachment(delivery.project_archive(project, job.progress, choices))


def attachment(file: Delivered) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"}
    return Response(file.content, media_type=file.media_type, headers=headers)
