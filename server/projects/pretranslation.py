"""Pre-translating a project, and confirming its safest segments unread."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.segments import pretranslation
from redraft.projects.segments.pretranslation import Plan, Pretranslated
from redraft.projects.segments.thresholds import Outlook, outlooks
from redraft.server.jobs import Bulk, ChosenId
from redraft.server.projects.batches import Counted
from redraft.server.projects.opening import Opened, OpenedProject, document_router
from redraft.server.schemas import Language, Scope
from redraft.text.errors import InputError

router, of_document = APIRouter(prefix="/projects/{id}/pretranslation"), document_router()


class Pretranslating(BaseModel):
    """With no `threshold` and no `fill`, the segments are only scored."""

    model_config = ConfigDict(extra="forbid")

    threshold: float | None = Field(
        None, ge=0, le=1, description="The highest expected edit rate that is confirmed unread."
    )
    fill: bool = Field(False, description="Put the other translations in as drafts.")
    target_lang: Language | None = Field(None, description="By default, all of the project's.")
    translator: Scope = ""
    id: ChosenId = None


@router.get("")
def show_outlook(project: OpenedProject) -> list[Outlook]:
    """For each language, how some thresholds would have fared on the workspace's post-edits."""
    return outlooks(project)


@router.post("")
def pretranslate(body: Pretranslating, project: OpenedProject, bulk: Bulk) -> Pretranslated:
    """Translate and score each segment in which no person has had a hand. It teaches nothing."""
    plan, project = Plan(body.threshold, body.fill), project.by(body.translator)
    if body.target_lang not in (None, *(it.target_lang for it in project.project.assignments)):
        raise InputError(f"the project is not translated into {body.target_lang}")
    documents = [
        it for it in project.documents() if body.target_lang in (None, it.document.target_lang)
    ]
    workspace, name = project.project.workspace, project.project.name
    with bulk.job(workspace, "pretranslation", name, body.id) as job:
        return pretranslation.pretranslate(documents, plan, job.progress)


@router.delete("")
def take_back(project: OpenedProject, bulk: Bulk, translator: Scope = "") -> Counted:
    """Empty the pre-translated segments that no one has changed or confirmed."""
    with bulk.job(project.project.workspace, "pretranslation", project.project.name):
        return Counted(count=pretranslation.take_back(project.by(translator).documents()))


@of_document.post("/scores")
def score_document(opened: Opened, bulk: Bulk) -> dict[int, float]:
    """Score the untouched segments. By position, each expected edit rate that is now stored."""
    with bulk.job(opened.document.workspace, "scoring", opened.document.name) as job:
        pretranslation.pretranslate([opened], Plan(), job.progress)
    return {it.position: it.expected for it in opened.segments() if it.expected is not None}
