"""Creating, listing, changing and deleting projects."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from redraft.server.access import MayPostedit
from redraft.server.editor.documents import Listed, listed
from redraft.server.editor.opening import OpenedProject, OpenProject, projects_of
from redraft.server.editor.reading import Upload, new_documents
from redraft.server.jobs import Bulk
from redraft.server.schemas import Identified, Language, Scope
from redraft.server.service import Served, Service
from redraft.store.documents import new_id
from redraft.store.projects import Assignment, NewDocument, Project
from redraft.store.records import NAME_LIMIT
from redraft.text.errors import InputError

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


class ProjectChange(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    name: Title | None = None
    due: date | None = None
    assignments: Team | None = Field(None, description="A language that is left out stays too.")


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
def list_projects(caller: MayPostedit, service: Served) -> list[ShownProject]:
    """The workspace's projects, newest first."""
    projects = projects_of(service).all(caller.workspace())
    shown = {project.id: ShownProject.of(project, []) for project in projects}
    for document in listed(service, caller.workspace()):
        if document.project in shown:
            shown[document.project].documents.append(document)
    return list(shown.values())


@router.post("")
def add_project(new: NewProject, caller: MayPostedit, service: Served) -> ShownProject:
    """Start a project. `POST /editor/documents` adds its files."""
    source_lang, _ = service.pair(new.source_lang, new.assignments[0].target_lang)
    team = tuple(_served(service, source_lang, it) for it in new.assignments)
    if len({it.target_lang for it in team}) < len(team):
        raise InputError("name each target language once")
    facts = new.name, source_lang, new.domain.strip(), new.due, datetime.now(UTC)
    project = Project(new_id(new.name), caller.workspace(), *facts, team)
    projects_of(service).add(project)
    return ShownProject.of(project, [])


@router.get("/{id}")
def get_project(opened: OpenedProject) -> ShownProject:
    """A project with the progress of each of its documents."""
    project = opened.project
    return ShownProject.of(project, listed(opened.service, project.workspace, project=project.id))


@router.patch("/{id}")
def change_project(change: ProjectChange, opened: OpenedProject, bulk: Bulk) -> ShownProject:
    """Rename a project, or change its date or its people. A new language gets all its files."""
    old = opened.project
    team = {it.target_lang: it for it in old.assignments}
    for it in change.assignments or ():
        is_known = it.target_lang in team  # It need not be served any longer.
        assignment = _assignment(it) if is_known else _served(opened.service, old.source_lang, it)
        team[assignment.target_lang] = assignment
    due = change.due if "due" in change.model_fields_set else old.due
    project = replace(old, name=change.name or old.name, due=due, assignments=tuple(team.values()))
    changed, new = replace(opened, project=project), []
    if gained := [lang for lang in team if lang not in old.target_langs]:
        with bulk.job(project.workspace, "document", project.name):
            new = _copies(changed, gained)
    projects_of(opened.service).update(project, new)
    return get_project(changed)


@router.delete("/{id}")
def delete_project(opened: OpenedProject) -> Identified:
    """Delete a project and its documents. Their post-edits stay."""
    projects_of(opened.service).delete(opened.project)
    return Identified(id=opened.project.id)


@router.delete("/{id}/languages/{lang}")
def remove_language(lang: str, opened: OpenedProject) -> ShownProject:
    """Take a target language out of a project, with its documents."""
    kept = tuple(it for it in opened.project.assignments if it.target_lang != lang)
    if not kept:
        raise InputError("a project needs a target language: add another first")
    project = replace(opened.project, assignments=kept)
    projects_of(opened.service).drop_language(project, lang)
    return get_project(replace(opened, project=project))


def _assignment(assigned: Assigned) -> Assignment:
    return Assignment(**assigned.model_dump())


def _served(service: Service, source_lang: str, assigned: Assigned) -> Assignment:
    """With the language as the server spells it."""
    _, target_lang = service.pair(source_lang, assigned.target_lang)
    return replace(_assignment(assigned), target_lang=target_lang)


def _copies(opened: OpenProject, target_langs: list[str]) -> list[NewDocument]:
    files = {it.document.name: it for it in opened.documents()}
    new = []
    for name, it in files.items():
        upload = Upload(name, it.original(), it.document.format)
        with suppress(InputError):  # A bilingual file stays with the languages that it names.
            new += new_documents(opened.project, upload, target_langs)
    return new
