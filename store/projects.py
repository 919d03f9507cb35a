"""Projects: files that are translated together, into one or more languages, and by whom."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from redraft.formats.documents.segment import Segment
from redraft.store.database import Database
from redraft.store.documents import Document, insert, new_id
from redraft.store.schema import documents, postedits, projects, terms
from redraft.text.errors import InputError


@dataclass(frozen=True, slots=True)
class Assignment:
    """A target language, and the people for it. It says who should work, not who may."""

    target_lang: str
    translator: str = ""
    reviewer: str = ""


@dataclass(frozen=True, slots=True)
class Project:
    id: str
    workspace: str
    name: str
    source_lang: str
    domain: str
    due: date | None
    created: datetime
    assignments: tuple[Assignment, ...]

    @classmethod
    def new(cls, workspace: str, name: str, languages: tuple[str, str], domain: str) -> "Project":
        source, target = languages
        now = datetime.now(UTC)
        return cls(new_id(name), workspace, name, source, domain, None, now, (Assignment(target),))

    @property
    def target_langs(self) -> list[str]:
        return [assignment.target_lang for assignment in self.assignments]

    def assignment(self, target_lang: str) -> Assignment:
        fitting = (it for it in self.assignments if it.target_lang == target_lang)
        return next(fitting, Assignment(target_lang))

    def new_document(self, name: str, format: str, target_lang: str) -> Document:
        header = name, self.source_lang, target_lang, self.domain, datetime.now(UTC), format
        return Document(new_id(name), self.workspace, *header, self.id)


class NewDocument(NamedTuple):
    document: Document
    original: bytes
    segments: Sequence[Segment]


class Projects:
    """Only `get` and `all` find a project, and only within a workspace."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, workspace: str, id: str) -> Project | None:
        return next(iter(self.all(workspace, id=id)), None)

    def all(self, workspace: str, **columns: str) -> list[Project]:
        """Newest first."""
        query = projects.select().filter_by(workspace=workspace, **columns)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(projects.c.created.desc())).all()
        return [
            replace(
                Project(*row),
                due=row.due and date.fromisoformat(row.due),
                assignments=tuple(Assignment(**it) for it in row.assignments),
            )
            for row in rows
        ]

    def add(self, project: Project, new: Sequence[NewDocument] = ()) -> None:
        with self._database.write() as connection:
            connection.execute(projects.insert(), _to_row(project))
            _add_documents(connection, new)

    def update(self, project: Project, new: Sequence[NewDocument] = ()) -> None:
        """`new` are its files in the languages that it has gained."""
        with self._database.write() as connection:
            connection.execute(projects.update().filter_by(id=project.id), _to_row(project))
            _add_documents(connection, new)

    def add_documents(self, new: Sequence[NewDocument]) -> None:
        with self._database.write() as connection:
            _add_documents(connection, new)

    def drop_language(self, project: Project, target_lang: str) -> None:
        """`project` no longer names the language."""
        gone = documents.delete().filter_by(project=project.id, target_lang=target_lang)
        with self._database.write() as connection:
            connection.execute(projects.update().filter_by(id=project.id), _to_row(project))
            connection.execute(gone)
        self._database.erase()

    def delete(self, project: Project) -> None:
        """With its documents. What was learned from them stays."""
        with self._database.write() as connection:
            connection.execute(documents.delete().filter_by(project=project.id))
            connection.execute(projects.delete().filter_by(id=project.id))
        self._database.erase()

    def workspaces(self) -> list[str]:
        """Those that hold a project, a post-edit or a term."""
        query = sa.union(*(sa.select(table.c.workspace) for table in (projects, postedits, terms)))
        with self._database.read() as connection:
            return sorted(filter(None, connection.scalars(query)), key=str.casefold)


def _to_row(project: Project) -> dict[str, object]:
    return asdict(project) | {"due": project.due and project.due.isoformat()}


def _add_documents(connection: sa.Connection, new: Sequence[NewDocument]) -> None:
    for document, original, units in new:
        if not connection.scalar(sa.select(projects.c.id).filter_by(id=document.project)):
            raise InputError("the project has been deleted meanwhile")
        twin = sa.select(documents.c.id).filter_by(
            project=document.project, name=document.name, target_lang=document.target_lang
        )
        if connection.scalar(twin):
            raise InputError(
                f"{document.name} is in the project already: add it as a new version, or rename it"
            )
        insert(connection, document, original, units)
