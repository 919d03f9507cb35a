"""Splitting a segment, and joining one with the next."""

from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.segments import recutting
from redraft.server.projects.opening import Opened, Position, document_router
from redraft.server.projects.shown import ShownSegment

of_document = document_router("/segments/{position}")


class Split(BaseModel):
    model_config = ConfigDict(extra="forbid")

    offset: int = Field(ge=0, description="Where in the source the second half starts.")


class Join(BaseModel):
    model_config = ConfigDict(extra="forbid")

    next: int = Field(description="The position of the segment that the sender sees next.")


@of_document.post("/split")
def split_segment(position: Position, split: Split, opened: Opened) -> list[ShownSegment]:
    """An offset within a word or a placeholder moves to its start. The translation is a draft."""
    halves = recutting.split(opened, position, split.offset)
    return [ShownSegment.of(it, opened.document.source_lang) for it in halves]


@of_document.post("/join")
def join_segments(position: Position, join: Join, opened: Opened) -> list[ShownSegment]:
    """The new segment gets the texts of both as a draft."""
    joined = recutting.join(opened, position, join.next)
    return [ShownSegment.of(it, opened.document.source_lang) for it in joined]
