"""Adding, listing, opening and deleting documents."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response, UploadFile

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.opening import FORMATS
from redraft.formats.file import File
from redraft.projects.actor import Actor, no_such_document
from redraft.projects.documents import adding, packages, review_table, versions
from redraft.projects.segments.repetitions import repeated
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import (
    ANY,
    Acting,
    Opened,
    ProjectOrAny,
    document_router,
    upload_of,
)
from redraft.server.projects.shown import ShownSegment, as_json
from redraft.server.schemas import Encoding, Identified, Language, Scope
from redraft.store.documents import Document, Progress
from redraft.store.live import Cursor, heads
from redraft.store.places import Places
from redraft.store.projects import Assignment, Project

router = APIRouter(prefix="/projects/{project}/documents")
of_document = document_router()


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
    package: str  # The agency's package that it came in, if any,
    part: str  # and its path there.
    is_bilingual: bool  # Then it has segments of its own, which cannot be split or joined.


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
    place: int | None  # The position where the caller last was.
    cursor: Cursor  # From where its events go on.
    repeated: list[int]  # The positions that have repetitions in the project.
    segments: list[ShownSegment]


def header(document: Document) -> dict[str, Any]:
    own = {it.name: getattr(document, it.name) for it in fields(Document) if it.name != "workspace"}
    return own | {"is_bilingual": not issubclass(FORMATS[document.format], Monolingual)}


def listed(actor: Actor, **columns: str) -> list[Listed]:
    progress = actor.documents.progress(actor.workspace, **columns)
    found = (it for it in actor.documents.all(actor.workspace, **columns) if it.id in progress)
    return [Listed(**header(it), progress=progress[it.id]) for it in found]


@router.get("")
def list_documents(project: ProjectOrAny, actor: Acting) -> list[Listed]:
    """The documents of a project, or with `-` of the whole workspace. Newest first."""
    scope = {} if project == ANY else {"project": actor.project(project).project.id}
    return listed(actor, **scope)[::-1]


@router.post("")
def add_document(
    project: ProjectOrAny,
    file: UploadFile,
    actor: Acting,
    bulk: Bulk,
    name: Annotated[str | None, Form(description="By default the file's.")] = None,
    source_lang: Annotated[Language | None, Form()] = None,
    target_lang: Annotated[Language | None, Form()] = None,
    domain: Annotated[Scope, Form()] = "",
    encoding: Annotated[Encoding, Form()] = "",
) -> Added:
    """Add a file in each of a project's languages. A cancelled request leaves no document.

    With `-` the file gets a project of its own, with the languages and the domain given here.
    A Trados package adds each of its files and imports its memories. The answer is its first file.
    """
    upload = upload_of(file, name, encoding)
    if project != ANY:
        owner = actor.project(project).project
    elif packages.is_package(upload) and not target_lang:
        owner = packages.project_for(actor, upload, domain.strip())
    else:
        pair = actor.pair(source_lang, target_lang)
        owner = Project.new(actor.workspace, upload.name, pair, domain.strip())
    with bulk.job(owner.workspace, "document", upload.name):
        document, warning = adding.add_file(actor, owner, upload, is_new=project == ANY)
    return Added(**header(document), warning=warning)


@of_document.get("", response_model=Whole)
def get_document(opened: Opened, translator: Scope = "") -> Response:
    """A document with all of its segments."""
    document, actor = opened.document, opened.actor.called(translator)
    project = actor.project(document.project).project
    # It is read before the segments, so that no change falls between the two.
    if not (head := heads(actor.database, [document.id]).get(document.id)):
        raise no_such_document()
    whole = Whole(
        **header(document),
        project_name=project.name,
        assignment=project.assignment(document.target_lang),
        place=Places(actor.database, document, actor.name).last(),
        cursor=head.cursor,
        repeated=repeated(opened),
        segments=[ShownSegment.of(it, document.source_lang) for it in opened.segments()],
    )
    return as_json(whole)


@of_document.post("/versions")
def add_version(
    file: UploadFile,
    opened: Opened,
    bulk: Bulk,
    name: Annotated[str | None, Form(description="By default the file's.")] = None,
    preview: Annotated[bool, Form(description="Only compare, and store nothing.")] = False,
    translator: Annotated[Scope, Form()] = "",
    encoding: Annotated[Encoding, Form()] = "",
) -> versions.Comparison:
    """Replace the document's file, in each of its project's languages.

    Unchanged segments keep all their work. A changed one has its old translation as a draft.
    """
    upload = upload_of(file, name, encoding)
    with bulk.job(opened.document.workspace, "document", upload.name):
        return versions.add_version(opened.by(translator), upload, preview=preview)


@of_document.post("/reviews")
def take_review(
    file: UploadFile,
    opened: Opened,
    bulk: Bulk,
    approve: Annotated[bool, Form(description="Also approve what has no remark.")] = False,
    preview: Annotated[bool, Form(description="Only count, and store nothing.")] = False,
) -> review_table.Review:
    """Take back the Word table that `download?format=review` gave, with a reviewer's changes."""
    upload = upload_of(file, None, "")
    with bulk.job(opened.document.workspace, "document", opened.document.name):
        table = File(upload.name, upload.data)
        return review_table.take_review(opened, table, approve=approve, preview=preview)


@of_document.delete("")
def delete_document(opened: Opened) -> Identified:
    """Delete a document. Its post-edits stay."""
    adding.delete_documents(opened.actor, lambda: [opened.document])
    return Identified(id=opened.document.id)
