"""Creating, listing, changing and deleting projects."""

from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from redraft.projects import managing
from redraft.server.jobs import Bulk
from redraft.server.projects.documents import Listed, listed
from redraft.server.projects.opening import Acting, OpenedProject
from redraft.server.schemas import Identified, Language, Scope
from redraft.store.projects import Assignment, Project
from redraft.store.records import NAME_LIMIT

router = APIRouter(prefix="/projects")

Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_LIMIT)
]


class Assigned(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    target_lang: Language
    translator: Scope = ""
    reviewer: Scope = ""


Team = Annotated[list[Assigned], Field(min_length=1, max_length=200)]


class NewProject(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Title
    source_lang: Language
    assignments: Team
    domain: Scope = ""
    due: date | None = None


class ProjectFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Title | None = None
    due: date | None = None
    assignments: Team | None = None

    def named(self) -> managing.Fields:
        own = self.model_dump(include={"name", "due"}, exclude_unset=True)
        team = {
            it.target_lang: it.model_dump(exclude={"target_lang"}, exclude_unset=True)
            for it in self.assignments or ()
        }
        return managing.Fields({name: it for name, it in own.items() if it or name == "due"}, team)


class ProjectChange(ProjectFields):
    """A field or a language that is left out stays as it is."""

    seen: ProjectFields = Field(ProjectFields(), description="What the sender saw in those fields.")


@dataclass(frozen=True, slots=True)
class ShownProject:
    id: str
    name: str
    source_lang: str
    domain: str
    due: date | None
    created: datetime
    assignments: tuple[Assignment, ...]
    documents: list[Listed]

    @classmethod
    def of(cls, it: Project, documents: list[Listed]) -> "ShownProject":
        facts = it.id, it.name, it.source_lang, it.domain, it.due, it.created
        return cls(*facts, it.assignments, documents)


@router.get("")
def list_projects(actor: Acting) -> list[ShownProject]:
    """The workspace's projects, newest first."""
    shown = {it.id: ShownProject.of(it, []) for it in actor.projects.all(actor.workspace)}
    for document in listed(actor):
        if document.project in shown:
            shown[document.project].documents.append(document)
    return list(shown.values())


@router.post("")
def add_project(new: NewProject, actor: Acting) -> ShownProject:
    """Start a project. `POST /projects/{project}/documents` adds its files."""
    team = [Assignment(**it.model_dump()) for it in new.assignments]
    project = managing.create(actor, new.name, new.source_lang, team, new.domain, new.due)
    return ShownProject.of(project, [])


@router.get("/{id}")
def get_project(opened: OpenedProject) -> ShownProject:
    """A project with the progress of each of its documents."""
    return ShownProject.of(opened.project, listed(opened.actor, project=opened.project.id))


@router.patch("/{id}")
def change_project(change: ProjectChange, opened: OpenedProject, bulk: Bulk) -> ShownProject:
    """Rename a project, or change its date or its people. A new language gets all its files."""
    project, new = opened.project, change.named()
    gains = set(new.by_language).difference(project.target_langs)
    with bulk.job(project.workspace, "document", project.name) if gains else nullcontext():
        managing.change(opened, new, change.seen.named())
    return get_project(opened.actor.project(project.id))


@router.delete("/{id}")
def delete_project(opened: OpenedProject) -> Identified:
    """Delete a project and its documents. Their post-edits stay."""
    managing.delete(opened)
    return Identified(id=opened.project.id)


@router.delete("/{id}/languages/{lang}")
def remove_language(lang: str, opened: OpenedProject) -> ShownProject:
    """Take a target language out of a project, with its documents."""
    managing.remove_language(opened, lang)
    return get_project(opened.actor.project(opened.project.id))
