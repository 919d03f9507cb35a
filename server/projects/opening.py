"""The person who asks, and the project or the document that the address names."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, UploadFile

from redraft.projects.actor import Actor, OpenDocument, OpenProject, no_such_document
from redraft.projects.documents.reading import FILE_LIMIT, Upload
from redraft.server.access import MayPostedit
from redraft.server.service import Served

ANY = "-"  # In place of a project's id.

ProjectOrAny = Annotated[str, Path(description="Its id, or `-` for whichever it is.")]
Position = Annotated[int, Path(ge=0, lt=2**31, description="It names a segment for good.")]


async def _actor(caller: MayPostedit, service: Served) -> Actor:
    return caller.actor(service)


Acting = Annotated[Actor, Depends(_actor)]


def _document(id: str, actor: Acting) -> OpenDocument:
    return actor.document(id)


def _project(id: str, actor: Acting) -> OpenProject:
    return actor.project(id)


Opened = Annotated[OpenDocument, Depends(_document)]
OpenedProject = Annotated[OpenProject, Depends(_project)]


async def _require_project(project: ProjectOrAny, opened: Opened) -> None:
    if project not in (ANY, opened.document.project):
        raise no_such_document()


def document_router(prefix: str = "") -> APIRouter:
    """For the public routes of one document."""
    path = "/projects/{project}/documents/{id}" + prefix
    return APIRouter(prefix=path, dependencies=[Depends(_require_project)])


def upload_of(file: UploadFile, name: str | None, encoding: str) -> Upload:
    return Upload.of(name or file.filename or "", file.file.read(FILE_LIMIT + 1), encoding)
