"""Adding, listing, opening and deleting documents."""

from contextlib import ExitStack
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response, UploadFile

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.opening import FORMATS
from redraft.formats.documents.plain import PlainDocument
from redraft.server.access import MayPostedit
from redraft.server.editor import sample
from redraft.server.editor.opening import (
    Opened,
    documents_of,
    no_such_document,
    open_project,
    projects_of,
)
from redraft.server.editor.reading import Upload, new_documents, warning_of
from redraft.server.editor.shown import ShownSegment, as_json
from redraft.server.jobs import Bulk
from redraft.server.schemas import Identified, Language, Scope
from redraft.server.service import Served, Service
from redraft.store.documents import Document, Progress
from redraft.store.live import Cursor, cursors
from redraft.store.places import Places
from redraft.store.projects import Assignment, Project
from redraft.text.errors import InputError
from redraft.text.pacing import check_wanted, checkpoint

router = APIRouter(prefix="/documents")


@dataclass
class Header:
    id: str
    name: str
    source_lang: str
    target_lang: str
    domain: str
    created: datetime
    format: str
    project: str
    version: int


@dataclass
class Listed(Header):
    progress: Progress


@dataclass
class Added(Header):
    warning: str | None


@dataclass
class Whole(Header):
    project_name: str
    assignment: Assignment
    can_recut: bool  # Whether its segments can be split and joined.
    place: int | None  # The position where the caller last was.
    cursor: Cursor  # From where its events go on.
    repeated: list[int]  # The positions that have repetitions in the project.
    segments: list[ShownSegment]


def header(document: Document) -> dict[str, Any]:
    return {field.name: getattr(document, field.name) for field in fields(Header)}


def listed(service: Service, workspace: str, **columns: str) -> list[Listed]:
    documents = documents_of(service)
    progress = documents.progress(workspace, **columns)
    found = (it for it in documents.all(workspace, **columns) if it.id in progress)
    return [Listed(**header(it), progress=progress[it.id]) for it in found]


@router.get("")
def list_documents(caller: MayPostedit, service: Served) -> list[Listed]:
    """The workspace's documents, newest first."""
    return listed(service, caller.workspace())[::-1]


@router.post("")
def add_document(
    file: UploadFile,
    caller: MayPostedit,
    service: Served,
    bulk: Bulk,
    name: Annotated[str | None, Form(description="By default the file's.")] = None,
    project: Annotated[str | None, Form(description="By default a new one.")] = None,
    source_lang: Annotated[Language | None, Form()] = None,
    target_lang: Annotated[Language | None, Form()] = None,
    domain: Annotated[Scope, Form()] = "",
) -> Added:
    """Add a file in each of a project's languages. A cancelled request leaves no document."""
    upload, projects = Upload.of(file, name), projects_of(service)
    if project:
        owner = open_project(project, caller, service).project
    else:
        pair = service.pair(source_lang, target_lang)
        owner = Project.new(caller.workspace(), upload.name, pair, domain.strip())
    with bulk.job(owner.workspace, "document", upload.name), ExitStack() as undo:
        new = new_documents(owner, upload, owner.target_langs)
        checkpoint()
        if project:
            projects.add_documents(new)
            for added, _, _ in new:
                undo.callback(documents_of(service).delete, added)
        else:
            projects.add(owner, new)
            undo.callback(projects.delete, owner)
        check_wanted()  # The client may have left while the store was busy.
        undo.pop_all()
    document, _, segments = new[0]
    return Added(**header(document), warning=warning_of(document, segments))


@router.post("/sample")
def add_sample(caller: MayPostedit, service: Served) -> Header:
    """Start work on the sample document."""
    if (pair := sample.pair_for(service)) is None:
        raise InputError("the sample is in English, and no model here translates from English")
    project = Project.new(caller.workspace(), "Sample", pair, "")
    upload = Upload(sample.NAME, sample.TEXT.encode(), PlainDocument.name)
    [new] = new_documents(project, upload, project.target_langs)
    document, _, (first, *rest) = new
    first = replace(first, note=sample.first_note(document.target_lang))
    projects_of(service).add(project, [new._replace(segments=[first, *rest])])
    return Header(**header(document))


@router.get("/{id}", response_model=Whole)
def get_document(opened: Opened, translator: Scope = "") -> Response:
    """A document with all of its segments."""
    document, database = opened.document, opened.service.store.database
    project = open_project(document.project, opened.caller, opened.service).project
    # It is read before the segments, so that no change falls between the two.
    if not (cursor := cursors(database, [document.id]).get(document.id)):
        raise no_such_document()
    whole = Whole(
        **header(document),
        project_name=project.name,
        assignment=project.assignment(document.target_lang),
        can_recut=issubclass(FORMATS[document.format], Monolingual),
        place=Places(database, document, opened.caller.person(translator)).last(),
        cursor=cursor,
        repeated=opened.documents.repeated(document),
        segments=[ShownSegment.of(it, document.source_lang) for it in opened.segments()],
    )
    return as_json(whole)


@router.delete("/{id}")
def delete_document(opened: Opened) -> Identified:
    """Delete a document. Its post-edits stay."""
    opened.documents.delete(opened.document)
    return Identified(id=opened.document.id)
