"""Terms to suggest for the glossary."""

from fastapi import APIRouter

from redraft.projects.terminology.suggestions import SuggestedTerm, suggest_terms
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import OpenedProject

router = APIRouter()


@router.get("/projects/{id}/term-suggestions")
def list_suggestions(project: OpenedProject, bulk: Bulk) -> list[SuggestedTerm]:
    """Likely terms of the source that the glossary lacks, with the memory's translations."""
    with bulk.job(project.project.workspace, "terms", project.project.name):
        return suggest_terms(project)
