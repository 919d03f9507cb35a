"""A person at work in one workspace, and the projects and documents that they open."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Protocol, Self

from redraft.engine import Engine
from redraft.formats.documents import segment as formats
from redraft.formats.documents.opening import FORMATS
from redraft.formats.documents.plural_forms import plural_form
from redraft.formats.file import File
from redraft.projects.errors import ForbiddenError, NotFoundError
from redraft.store.database import Database
from redraft.store.documents import Document, Documents
from redraft.store.projects import Project, Projects
from redraft.store.records import Context
from redraft.store.segments import StoredSegment
from redraft.store.store import Store

Languages = tuple[str, str]


class Engines(Protocol):
    """The language pairs that are served, on one store."""

    store: Store

    def pair(self, workspace: str, source_lang: str | None, target_lang: str | None) -> Languages:
        """The one pair that fits, as it is spelled here. This loads nothing."""

    def engine(self, workspace: str, source_lang: str | None, target_lang: str | None) -> Engine:
        """The engine of that pair, which may have to be loaded first."""

    def catch_up(self, workspace: str) -> None:
        """Has every loaded engine read what has been written to the workspace."""


@dataclass(frozen=True, slots=True)
class Actor:
    """The person who acts, with their rights. Make a new one for each request."""

    engines: Engines
    workspace: str
    name: str = ""
    may_review: bool = True
    _engines: dict[Languages, Engine] = field(default_factory=dict, repr=False)

    @property
    def store(self) -> Store:
        return self.engines.store

    @property
    def database(self) -> Database:
        return self.store.database

    @property
    def documents(self) -> Documents:
        return Documents(self.database)

    @property
    def projects(self) -> Projects:
        return Projects(self.database)

    def called(self, name: str) -> Self:
        """The same actor under the name that a request gives, unless their key names them."""
        return replace(self, name=self.name or name)

    def require_reviewer(self) -> None:
        if not self.may_review:
            raise ForbiddenError("only a reviewer or a manager can approve or send back")

    def pair(self, source_lang: str | None, target_lang: str | None) -> Languages:
        return self.engines.pair(self.workspace, source_lang, target_lang)

    def engine(self, source_lang: str, target_lang: str) -> Engine:
        """Kept for the rest of the act, so that no model is loaded during its transaction."""
        if (pair := (source_lang, target_lang)) not in self._engines:
            self._engines[pair] = self.engines.engine(self.workspace, *pair)
        return self._engines[pair]

    def document(self, id: str) -> "OpenDocument":
        if document := self.documents.get(self.workspace, id):
            return OpenDocument(document, self)
        raise no_such_document()

    def project(self, id: str) -> "OpenProject":
        if project := self.projects.get(self.workspace, id):
            return OpenProject(project, self)
        raise NotFoundError("this workspace has no such project: it may have been deleted")

    def open_all(self, **columns: str) -> list["OpenDocument"]:
        """The workspace's documents with these values, such as a `project`. Oldest first."""
        return [OpenDocument(it, self) for it in self.documents.all(self.workspace, **columns)]


@dataclass(frozen=True, slots=True)
class OpenDocument:
    document: Document
    actor: Actor

    @property
    def languages(self) -> Languages:
        return self.document.source_lang, self.document.target_lang

    @property
    def engine(self) -> Engine:
        """Looked up on demand: a document whose model is gone can still be read and downloaded."""
        return self.actor.engine(*self.languages)

    def by(self, name: str) -> Self:
        """See `Actor.called`."""
        return replace(self, actor=self.actor.called(name))

    def context(self, segment: StoredSegment, translator: str | None = None) -> Context:
        """The scopes in which a segment is translated and learned, by default for the actor."""
        document, person = self.document, self.actor.name if translator is None else translator
        scopes = document.workspace, document.id, person, document.domain
        return Context(*scopes, segment.key, segment.neighbours, plural_form(segment.note))

    def original(self) -> bytes:
        if (data := self.actor.documents.original(self.document)) is None:
            raise no_such_document()
        return data

    def file(self) -> formats.Document:
        """The original, read as the format that it had when it was added."""
        file = File(self.document.name, self.original())
        return FORMATS[self.document.format](file, *self.languages)

    def segments(self) -> list[StoredSegment]:
        return self.actor.documents.segments(self.document)

    def at(self, positions: Iterable[int]) -> list[StoredSegment]:
        """Those of the positions that the document still has, in no order."""
        return self.actor.documents.at(self.document, list(positions))

    def segment(self, position: int) -> StoredSegment:
        if found := self.at([position]):
            return found[0]
        raise NotFoundError("the document has no such segment: it may have been split or joined")


@dataclass(frozen=True, slots=True)
class OpenProject:
    project: Project
    actor: Actor

    def by(self, name: str) -> Self:
        return replace(self, actor=self.actor.called(name))

    def documents(self) -> list[OpenDocument]:
        return self.actor.open_all(project=self.project.id)


def no_such_document() -> NotFoundError:
    return NotFoundError("this workspace has no such document: it may have been deleted")
