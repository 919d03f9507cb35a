"""Projects: files that are translated together, into one or more languages, and by whom."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, date, datetime

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document, new_id
from redraft.store.leftovers import drop_jobs
from redraft.store.schema import projects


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


_COLUMNS = [projects.c[field.name] for field in fields(Project)]


class Projects:
    """Only `get` and `all` find a project, and only within a workspace."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, workspace: str, id: str) -> Project | None:
        return next(iter(self.all(workspace, id=id)), None)

    def all(self, workspace: str, **columns: str) -> list[Project]:
        """Newest first."""
        query = sa.select(*_COLUMNS).filter_by(workspace=workspace, **columns)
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

    def add(self, project: Project) -> None:
        with self._database.write() as connection:
            connection.execute(projects.insert(), _to_row(project))

    def update(self, project: Project) -> None:
        with self._database.write() as connection:
            connection.execute(projects.update().filter_by(id=project.id), _to_row(project))

    def delete(self, project: Project) -> None:
        """Its documents must be discarded in the same transaction."""
        with self._database.write() as connection:
            connection.execute(projects.delete().filter_by(id=project.id))
            drop_jobs(connection, project.workspace, [project.name])
        self._database.erase()

    def former_documents(self, id: str) -> list[str]:
        """The ids of the documents that have been deleted from a project."""
        with self._database.read() as connection:
            return connection.scalar(sa.select(projects.c.former_documents).filter_by(id=id)) or []

    def add_former_documents(self, id: str, documents: Sequence[str]) -> None:
        with self._database.write() as connection:
            former = [*self.former_documents(id), *documents]
            connection.execute(projects.update().filter_by(id=id), {"former_documents": former})


def _to_row(project: Project) -> dict[str, object]:
    return asdict(project) | {"due": project.due and project.due.isoformat()}
