"""Saving, confirming, approving and reopening a segment."""

from dataclasses import asdict, dataclass, replace
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from redraft.server import schemas
from redraft.server.editor.opening import Opened, Position
from redraft.server.editor.shown import ShownSegment, as_json
from redraft.server.editor.writing import propagate, write
from redraft.store.records import EFFORT_LIMIT
from redraft.store.saving import Write, mark_exception
from redraft.store.segments import Work
from redraft.text.errors import InputError

router = APIRouter(prefix="/documents/{id}/segments/{position}")


class Change(BaseModel):
    model_config = ConfigDict(extra="forbid")

    action: Literal["save", "confirm", "unconfirm", "approve", "reject"]
    target: schemas.SegmentText | None = Field(description="Null leaves the segment untouched.")
    replaces: schemas.SegmentText | None = Field(description="The target that the sender last saw.")
    translator: schemas.Scope = Field("", description="Who sends it, unless the key says so.")
    mt: schemas.Text | None = None
    seconds: float = Field(0, ge=0, le=EFFORT_LIMIT, allow_inf_nan=False)
    keystrokes: int = Field(0, ge=0, le=EFFORT_LIMIT)
    rating: int | None = Field(None, ge=1, le=4, description="If left out, it stays as it is.")
    comment: str = Field("", max_length=schemas.NOTE_LIMIT, description="Why it is sent back.")

    def applied_to(self, work: Work) -> Work:
        """The sender may be a tab that has missed some of the work, and must not erase it."""
        return Work(
            self.target,
            work.mt if self.target == work.target else self.mt,
            max(self.seconds, work.seconds),
            max(self.keystrokes, work.keystrokes),
            self.rating if "rating" in self.model_fields_set else work.rating,
        )


class Marking(BaseModel):
    model_config = ConfigDict(extra="forbid")

    exception: bool


@dataclass
class Changed(ShownSegment):
    replaced: int  # How many of its repetitions had another text until now.


@dataclass
class Conflict:
    detail: str
    segment: ShownSegment


@router.put("", response_model=Changed, responses={409: {"model": Conflict}})
def change_segment(position: Position, change: Change, opened: Opened) -> Changed | Response:
    """Store a segment's text, then learn or forget it, and do the same to its repetitions.

    Sending a change twice does no harm.
    """
    segment, lang = opened.segment(position), opened.document.source_lang
    person, work = opened.caller.person(change.translator), change.applied_to(segment.work)
    comment = change.comment.strip() if change.action == "reject" else ""
    if change.action == "reject" and not comment:
        raise InputError("say in a comment why the segment is sent back")

    written = Write(segment, change.action, work, change.replaces, comment=comment)
    if write(opened, [written], person):
        advice = "the segment has changed meanwhile: send its present target as `replaces`"
        return as_json(Conflict(advice, ShownSegment.of(opened.segment(position), lang)), 409)
    replaced = propagate(opened, written, person)

    stored = opened.segment(position)
    if stored.work.target != change.target:
        # Someone has written since. The sender must go on from its own text, and so meet theirs.
        state: Literal["new", "draft"] = "new" if work.target is None else "draft"
        stored = replace(stored, state=state, work=work, stamp=segment.stamp)
    return Changed(**asdict(ShownSegment.of(stored, lang)), replaced=replaced)


@router.put("/exception")
def set_exception(position: Position, marking: Marking, opened: Opened) -> ShownSegment:
    """An exception neither fills its repetitions nor is filled by them."""
    mark_exception(opened.service.store.database, opened.document, position, marking.exception)
    return ShownSegment.of(opened.segment(position), opened.document.source_lang)
