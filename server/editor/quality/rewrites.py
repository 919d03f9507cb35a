"""The changes that were made to many segments at once, and undoing them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Path

from redraft.projects.actor import Actor
from redraft.projects.revision import undo as undoing
from redraft.projects.revision.rewrites import Progress, Rewritten
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import Acting, OpenedProject
from redraft.server.schemas import Scope
from redraft.server.traffic.bulk import BulkWork, JobCancelledError
from redraft.store.rewrites import Rewrite, Rewrites

router = APIRouter()

Id = Annotated[str, Path(max_length=64)]


@router.get("/projects/{id}/rewrites")
def list_rewrites(project: OpenedProject) -> list[Rewrite]:
    """The latest replacements and changes of terms, newest first, as far as they are here."""
    return Rewrites(project.actor.database, project.actor.workspace).latest(project.project.id)


@router.get("/rewrites/{id}")
def forecast_undo(id: Id, actor: Acting) -> undoing.Forecast:
    """What undoing it would do now."""
    return undoing.forecast(actor, id)


@router.delete("/rewrites/{id}")
def undo(id: Id, actor: Acting, bulk: Bulk, translator: Scope = "") -> Rewritten:
    """Give each segment its former state back, unless someone has worked on it since."""
    with rewriting(bulk, actor, "Undo") as progress:
        return undoing.undo(actor.called(translator), id, progress)


@contextmanager
def rewriting(bulk: BulkWork, actor: Actor, name: str) -> Iterator[Progress]:
    """A job that says how far it came if it is cancelled, since those changes stay."""
    changed = 0

    def progress(done: int, total: int) -> None:
        nonlocal changed
        changed = done
        job.progress(done, total)

    try:
        with bulk.job(actor.workspace, "rewrite", name) as job:
            yield progress
    except JobCancelledError as error:
        error.detail += f" after changing {changed:,} segment{'s' * (changed != 1)}"
        raise
