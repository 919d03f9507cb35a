"""Edit rate and speed, for the dashboard."""

from fastapi import APIRouter

from redraft.projects.effort.statistics import Statistics, measure
from redraft.server.projects.opening import Acting
from redraft.server.schemas import Scope

router = APIRouter()


@router.get("/statistics")
def measure_work(
    actor: Acting, document: Scope | None = None, translator: Scope | None = None
) -> Statistics:
    """Measure the newest work in the editor, and other tools' post-edits with `mt` or `seconds`."""
    return measure(actor, document, translator)
