"""The project, the document and the segment that an address names, if they are the caller's."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, HTTPException, Path

from redraft.formats.documents import segment as formats
from redraft.formats.documents.opening import FORMATS
from redraft.formats.documents.plural_forms import plural_form
from redraft.formats.file import File
from redraft.server.access import Caller, MayPostedit
from redraft.server.service import Served, Service
from redraft.store.documents import Document, Documents
from redraft.store.projects import Project, Projects
from redraft.store.records import Context
from redraft.store.segments import StoredSegment

if TYPE_CHECKING:
    from redraft.engine import Engine

SEGMENTS_LIMIT = 200_000  # In one document.

Position = Annotated[int, Path(ge=0, lt=2**31, description="As the document lists it.")]


def documents_of(service: Service) -> Documents:
    return Documents(service.store.database)


def projects_of(service: Service) -> Projects:
    return Projects(service.store.database)


@dataclass(frozen=True, slots=True)
class OpenDocument:
    document: Document
    service: Service
    caller: Caller

    @property
    def documents(self) -> Documents:
        return documents_of(self.service)

    @property
    def engine(self) -> "Engine":
        """Looked up on demand: a document whose model is gone can still be read and downloaded."""
        return self.service.engine(self.document.source_lang, self.document.target_lang)

    def context(self, translator: str, segment: StoredSegment) -> Context:
        document = self.document
        scopes = document.workspace, document.id, translator, document.domain
        return Context(*scopes, segment.key, segment.neighbours, plural_form(segment.note))

    def original(self) -> bytes:
        if (data := self.documents.original(self.document)) is None:
            raise no_such_document()
        return data

    def file(self) -> formats.Document:
        """The original, read as the format that it had when it was added."""
        document, data = self.document, self.original()
        format = FORMATS[document.format]
        return format(File(document.name, data), document.source_lang, document.target_lang)

    def segments(self) -> list[StoredSegment]:
        return self.documents.segments(self.document)

    def segment(self, position: int) -> StoredSegment:
        if segment := self.documents.segment(self.document, position):
            return segment
        raise HTTPException(
            404, "the document has no such segment: it may have been split or joined"
        )


@dataclass(frozen=True, slots=True)
class OpenProject:
    project: Project
    service: Service
    caller: Caller

    def documents(self) -> list[OpenDocument]:
        found = documents_of(self.service).all(self.project.workspace, project=self.project.id)
        return [OpenDocument(document, self.service, self.caller) for document in found]


def no_such_document() -> HTTPException:
    return HTTPException(404, "this workspace has no such document: it may have been deleted")


def _open(id: str, caller: MayPostedit, service: Served) -> OpenDocument:
    if document := documents_of(service).get(caller.workspace(), id):
        return OpenDocument(document, service, caller)
    raise no_such_document()


def open_project(id: str, caller: MayPostedit, service: Served) -> OpenProject:
    if project := projects_of(service).get(caller.workspace(), id):
        return OpenProject(project, service, caller)
    raise HTTPException(404, "this workspace has no such project: it may have been deleted")


Opened = Annotated[OpenDocument, Depends(_open)]
OpenedProject = Annotated[OpenProject, Depends(open_project)]
