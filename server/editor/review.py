"""A segment's history, and the comments in it."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel, ConfigDict, Field

from redraft.server.editor.opening import OpenDocument, Opened, Position
from redraft.server.schemas import NOTE_LIMIT, Scope
from redraft.store.history import Entry, History

router = APIRouter(prefix="/documents/{id}/segments/{position}/history")


class Comment(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    comment: str = Field(min_length=1, max_length=NOTE_LIMIT)
    translator: Scope = Field("", description="Who writes it, unless the key says so.")


class Resolution(BaseModel):
    model_config = ConfigDict(extra="forbid")

    resolved: bool


@router.get("")
def get_history(position: Position, opened: Opened) -> Sequence[Entry]:
    """Oldest first."""
    return _history(opened, position).entries()


@router.post("")
def add_comment(position: Position, new: Comment, opened: Opened) -> Sequence[Entry]:
    """Comment on a segment. Returns its history."""
    history = _history(opened, position)
    history.comment(opened.caller.person(new.translator), new.comment)
    return history.entries()


@router.put("/{number}")
def resolve_comment(
    position: Position,
    number: Annotated[int, Path(ge=0, lt=2**31)],
    resolution: Resolution,
    opened: Opened,
) -> Sequence[Entry]:
    """Mark a comment as dealt with, or open it again. Returns the segment's history."""
    history = _history(opened, position)
    history.resolve(number, resolution.resolved)
    return history.entries()


def _history(opened: OpenDocument, position: int) -> History:
    return History(
        opened.service.store.database, opened.document, opened.segment(position).position
    )
