"""Writing new targets into many segments at once, and undoing that."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path

from redraft.server.access import Caller, MayPostedit
from redraft.server.editor.opening import OpenDocument, OpenedProject, documents_of
from redraft.server.editor.writing import rewrite
from redraft.server.jobs import Bulk
from redraft.server.schemas import Scope
from redraft.server.service import Served, Service
from redraft.store.records import PostEdit
from redraft.store.rewrites import Changes, Rewrite, Rewrites
from redraft.store.saving import Review
from redraft.store.segments import Cause
from redraft.text.pacing import checkpoint

router = APIRouter()

_BATCH = 100  # Segments between two pauses for other requests.


@dataclass
class Rewritten:
    id: str | None  # By which to undo it.
    changed: int
    skipped: int  # Segments that someone has changed meanwhile.


@router.get("/projects/{id}/rewrites")
def list_rewrites(project: OpenedProject) -> list[Rewrite]:
    """The latest replacements and changes of terms, newest first."""
    return _rewrites(project.service, project.caller).latest(project.project.id)


@router.delete("/rewrites/{id}")
def undo(
    id: Annotated[str, Path(max_length=64)],
    caller: MayPostedit,
    service: Served,
    bulk: Bulk,
    translator: Scope = "",
) -> Rewritten:
    """Give each segment its former text and approval back, unless it has been changed since."""
    rewrites = _rewrites(service, caller)
    if not (changes := rewrites.changes(id)):
        raise HTTPException(404, "there is no such change: it may have been undone already")
    back = {
        document: [it._replace(before=it.after, after=it.before) for it in each]
        for document, each in changes.items()
    }
    with bulk.job(caller.workspace(), "rewrite", "Undo"):
        changed = _write(service, caller, back, caller.person(translator), "undo")
    rewrites.delete(id)
    return Rewritten(None, changed, sum(map(len, back.values())) - changed)


def apply(
    service: Service, caller: Caller, changes: Changes, summary: str, person: str, cause: Cause
) -> Rewritten:
    """It is recorded first, so that even a rewrite that stops halfway can be undone."""
    rewrites = _rewrites(service, caller)
    id = rewrites.add(summary, person, _with_reviews(service, caller, changes))
    if not (changed := _write(service, caller, changes, person, cause)):
        rewrites.delete(id)
    return Rewritten(id if changed else None, changed, sum(map(len, changes.values())) - changed)


def _rewrites(service: Service, caller: Caller) -> Rewrites:
    return Rewrites(service.store.database, caller.workspace())


def _with_reviews(service: Service, caller: Caller, changes: Changes) -> Changes:
    """A translator's change ends an approval, and undoing it is to bring that back."""
    documents, workspace = documents_of(service), caller.workspace()
    noted = {}
    for id, each in changes.items():
        if not (document := documents.get(workspace, id)):
            continue
        segments = documents.at(document, [change.position for change in each])
        approved = {(workspace, it.postedit): it for it in segments if it.state == "approved"}
        reviews = {
            approved[key].position: Review(it.reviewer, it.overruled)
            for key, it in service.store.find("postedit", list(approved)).items()
            if isinstance(it, PostEdit) and it.reviewer is not None
        }
        noted[id] = [change._replace(review=reviews.get(change.position)) for change in each]
    return noted


def _write(service: Service, caller: Caller, changes: Changes, person: str, cause: Cause) -> int:
    changed = 0
    for id, all_changes in changes.items():
        if not (document := documents_of(service).get(caller.workspace(), id)):
            continue
        opened = OpenDocument(document, service, caller)
        for start in range(0, len(all_changes), _BATCH):
            checkpoint()
            batch = {change.position: change for change in all_changes[start : start + _BATCH]}
            targets = [
                (segment, batch[segment.position])
                for segment in opened.documents.at(document, list(batch))
                if segment.work.target == batch[segment.position].before
            ]
            changed += len(targets) - len(rewrite(opened, targets, person, cause)) if targets else 0
    return changed
