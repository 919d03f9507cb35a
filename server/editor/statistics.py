"""Edit rate and speed, for the dashboard."""

from fastapi import APIRouter

from redraft.projects.effort.savings import Savings, measure_savings
from redraft.projects.effort.statistics import Statistics, measure
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import Acting
from redraft.server.schemas import Scope

router = APIRouter()


@router.get("/statistics")
def measure_work(
    actor: Acting, document: Scope | None = None, translator: Scope | None = None
) -> Statistics:
    """Measure the newest work in the editor, and other tools' post-edits with `mt` or `seconds`."""
    return measure(actor, document, translator)


@router.get("/savings")
def compare_with_untaught(
    actor: Acting, bulk: Bulk, document: Scope | None = None, translator: Scope | None = None
) -> Savings:
    """The edits that the newest work needed, and those that untaught drafts would have needed."""
    scopes = {"document": document, "translator": translator}
    with bulk.job(actor.workspace, "savings"):
        return measure_savings(actor, **{name: it for name, it in scopes.items() if it is not None})
