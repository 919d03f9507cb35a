"""Confirming a document's exact matches, and approving its confirmed segments, all at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from redraft.formats.documents.plural_forms import plural_form
from redraft.memory.matches import is_in_context
from redraft.server.editor.opening import SEGMENTS_LIMIT, OpenDocument, Opened
from redraft.server.editor.writing import write
from redraft.server.jobs import Bulk
from redraft.server.schemas import Scope, SegmentText
from redraft.store.keys import Rights
from redraft.store.saving import Write
from redraft.store.segments import StoredSegment, in_batches
from redraft.text.pacing import checkpoint

router = APIRouter(prefix="/documents/{id}")


class Matching(BaseModel):
    model_config = ConfigDict(extra="forbid")

    in_context: bool = Field(False, description="Only those with the same key or neighbours.")
    translator: Scope = ""


class Approval(BaseModel):
    model_config = ConfigDict(extra="forbid")

    seen: Annotated[
        dict[Annotated[int, Field(ge=0, lt=2**31)], SegmentText], Field(max_length=SEGMENTS_LIMIT)
    ] = Field(description="By position, the target that the reviewer has seen.")
    translator: Scope = ""


class Counted(BaseModel):
    count: int


class Waiting(BaseModel):
    exact: int
    in_context: int = Field(description="Of those.")


@router.get("/exact-matches")
def count_matches(opened: Opened, bulk: Bulk, translator: Scope = "") -> Waiting:
    """How many untouched segments have an exact match."""
    with bulk.job(opened.document.workspace, "matching", opened.document.name):
        found = [fits for _, fits in _matched(opened, opened.caller.person(translator))]
    return Waiting(exact=len(found), in_context=sum(found))


@router.post("/exact-matches")
def confirm_matches(matching: Matching, opened: Opened, bulk: Bulk) -> Counted:
    """Fill each untouched segment that has an exact match, and confirm it."""
    person = opened.caller.person(matching.translator)
    with bulk.job(opened.document.workspace, "matching", opened.document.name):
        engine, writes = opened.engine, []
        for segment, fits in _matched(opened, person):
            if matching.in_context and not fits:
                continue
            recalled = engine.translate(segment.source, opened.context(person, segment))
            if recalled.exact_match:
                work = replace(segment.work, target=recalled.text, mt=recalled.text)
                writes.append(Write(segment, "confirm", work, None, "match"))
        return _write_all(opened, writes, person)


@router.post("/approvals")
def approve_segments(approval: Approval, opened: Opened, bulk: Bulk) -> Counted:
    """Approve those of these segments that are finished, and still read as they were seen."""
    person = opened.caller.require(Rights.REVIEW).person(approval.translator)
    with bulk.job(opened.document.workspace, "approval", opened.document.name):
        writes = [
            Write(it, "approve", it.work, it.work.target)
            for it in opened.documents.at(opened.document, sorted(approval.seen))
            if it.state in ("confirmed", "imported")
            and it.work.target == approval.seen[it.position]
        ]
        return _write_all(opened, writes, person)


def _write_all(opened: OpenDocument, writes: list[Write], person: str) -> Counted:
    """In parts, so that colleagues get their turn, and a cancelled job leaves none half done."""
    count = 0
    for some in in_batches(writes):
        checkpoint()
        count += len(some) - len(write(opened, some, person))
    return Counted(count=count)


def _matched(opened: OpenDocument, person: str) -> Iterator[tuple[StoredSegment, bool]]:
    """The untouched segments that have an exact match, and whether that is in context.

    The match of one plural form is none for another.
    """
    system, segments = opened.engine.system(opened.document.workspace), opened.segments()
    forms = {(it.source, form) for it in segments if (form := plural_form(it.note))}
    uses = Counter(source for source, _ in forms)
    for segment in segments:
        checkpoint()
        if segment.work.target is not None or segment.exception:
            continue
        context = opened.context(person, segment)
        with system.workspace.reading() as memory:
            lesson = memory.exact.find(segment.source, context)
        if lesson and (
            uses[segment.source] < 2 or lesson.postedit.context.plural_form == context.plural_form
        ):
            yield segment, is_in_context(lesson.postedit, context)
