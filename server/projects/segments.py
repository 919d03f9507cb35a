"""Saving, confirming, approving and reopening a segment."""

from dataclasses import asdict, dataclass
from typing import Literal, cast

from fastapi import Response
from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.errors import ConflictError
from redraft.projects.segments import writing
from redraft.server import schemas
from redraft.server.projects.opening import Opened, Position, document_router
from redraft.server.projects.shown import ShownSegment, as_json
from redraft.store.records import EFFORT_LIMIT
from redraft.store.segments import StoredSegment, Work

of_document = document_router("/segments/{position}")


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

    def parsed(self) -> writing.Change:
        work = Work(self.target, self.mt, self.seconds, self.keystrokes, self.rating)
        rates = "rating" in self.model_fields_set
        return writing.Change(self.action, work, self.replaces, rates, self.comment)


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


@of_document.put("", response_model=Changed, responses={409: {"model": Conflict}})
def change_segment(position: Position, change: Change, opened: Opened) -> Changed | Response:
    """Store a segment's text, then learn or forget it, and do the same to its repetitions.

    Sending a change twice does no harm.
    """
    lang = opened.document.source_lang
    try:
        stored, replaced = writing.change_segment(
            opened.by(change.translator), position, change.parsed()
        )
    except ConflictError as error:
        theirs = cast(StoredSegment, error.present["segment"])
        return as_json(Conflict(str(error), ShownSegment.of(theirs, lang)), 409)
    return Changed(**asdict(ShownSegment.of(stored, lang)), replaced=replaced)


@of_document.put("/exception")
def set_exception(position: Position, marking: Marking, opened: Opened) -> ShownSegment:
    """An exception neither fills its repetitions nor is filled by them."""
    writing.set_exception(opened, position, marking.exception)
    return ShownSegment.of(opened.segment(position), opened.document.source_lang)
