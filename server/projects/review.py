"""A segment's history, and the comments in it."""

from datetime import datetime
from typing import Annotated

from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.segments import history
from redraft.server.projects.opening import Opened, Position, document_router
from redraft.server.schemas import NOTE_LIMIT, Scope
from redraft.store.history import Action
from redraft.store.segments import Cause

of_document = document_router("/segments/{position}/history")


class Event(BaseModel):
    """`store.history.Entry` explains the fields."""

    model_config = ConfigDict(from_attributes=True)

    person: str
    action: Action
    cause: Cause
    before: str | None
    after: str | None
    comment: str
    resolved: bool
    number: int
    created: datetime


class Comment(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    comment: str = Field(min_length=1, max_length=NOTE_LIMIT)
    translator: Scope = Field("", description="Who writes it, unless the key says so.")


class Resolution(BaseModel):
    model_config = ConfigDict(extra="forbid")

    resolved: bool


@of_document.get("")
def get_history(position: Position, opened: Opened) -> list[Event]:
    """Oldest first."""
    return [Event.model_validate(it) for it in history.entries(opened, position)]


@of_document.post("")
def add_comment(position: Position, new: Comment, opened: Opened) -> list[Event]:
    """Comment on a segment. Returns its history."""
    history.comment(opened.by(new.translator), position, new.comment)
    return get_history(position, opened)


@of_document.put("/{number}")
def resolve_comment(
    position: Position,
    number: Annotated[int, Path(ge=0, lt=2**31)],
    resolution: Resolution,
    opened: Opened,
) -> list[Event]:
    """Mark a comment as dealt with, or open it again. Returns the segment's history."""
    history.resolve(opened, position, number, resolution.resolved)
    return get_history(position, opened)
