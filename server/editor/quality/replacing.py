"""Find and replace in a project's translations: first a preview, and then just what that showed."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.revision import searching
from redraft.projects.revision.replacing import Search
from redraft.projects.revision.rewrites import Rewritten
from redraft.server.editor.quality.rewrites import rewriting
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import OpenedProject
from redraft.server.schemas import TERM_LIMIT, Name, Scope

router = APIRouter(prefix="/projects/{id}")


class Wanted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    find: str = Field(max_length=TERM_LIMIT)
    replace: str = Field("", max_length=TERM_LIMIT)
    match_case: bool = False
    whole_words: bool = False
    is_regex: bool = False
    target_lang: Name | None = Field(None, description="By default all of them.")
    document: Name | None = Field(None, description="By default all of them.")

    def parsed(self) -> tuple[Search, searching.Scope]:
        search = Search(self.find, self.replace, self.match_case, self.whole_words, self.is_regex)
        return search, searching.Scope(self.target_lang, self.document)


class Agreed(Wanted):
    seen: Name = Field(description="From the preview.")
    spared: list[tuple[Name, int]] = Field([], description="Documents and positions to leave.")
    translator: Scope = ""


@router.post("/replacements/preview")
def preview_replacement(wanted: Wanted, project: OpenedProject, bulk: Bulk) -> searching.Preview:
    """What would change. Nothing does yet."""
    with bulk.job(project.project.workspace, "search", project.project.name):
        return searching.preview(project, *wanted.parsed())


@router.post("/replacements")
def replace(agreed: Agreed, project: OpenedProject, bulk: Bulk) -> Rewritten:
    """A finished segment stays finished. If this is stopped, sending it again does the rest."""
    with rewriting(bulk, project.actor, project.project.name) as progress:
        project = project.by(agreed.translator)
        return searching.replace_all(
            project, *agreed.parsed(), agreed.seen, agreed.spared, progress
        )
