"""Splitting a segment, and joining one with the next."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.segments import recutting
from redraft.server.editor.opening import Opened, Position
from redraft.server.editor.shown import ShownSegment

router = APIRouter(prefix="/documents/{id}/segments/{position}")


class Split(BaseModel):
    model_config = ConfigDict(extra="forbid")

    offset: int = Field(ge=0, description="Where in the source the second half starts.")


class Join(BaseModel):
    model_config = ConfigDict(extra="forbid")

    next: int = Field(description="The position of the segment that the sender sees next.")


@router.post("/split")
def split_segment(position: Position, split: Split, opened: Opened) -> list[ShownSegment]:
    """An offset within a word or a placeholder moves to its start. The translation is a draft."""
    halves = recutting.split(opened, position, split.offset)
    return [ShownSegment.of(it, opened.document.source_lang) for it in halves]


@router.post("/join")
def join_segments(position: Position, join: Join, opened: Opened) -> list[ShownSegment]:
    """The new segment gets the texts of both as a draft."""
    joined = recutting.join(opened, position, join.next)
    return [ShownSegment.of(it, opened.document.source_lang) for it in joined]
