"""Saving, confirming and un-confirming a segment."""

from dataclasses import asdict, replace
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from redraft.server import schemas
from redraft.server.editor.chips import find_tags
from redraft.server.editor.opening import Opened, Position
from redraft.store.documents import State, StoredSegment, Work
from redraft.store.records import EFFORT_LIMIT
from redraft.text.errors import InputError

router = APIRouter()


class ShownSegment(BaseModel):
    position: int
    postedit: str = Field(description="The id that it is learned under.")
    source: str
    tags: list[str] = Field(description="The source's tags and placeholders, in order.")
    looks: dict[str, str] = Field(description="By tag: its formatting, or what it stands for.")
    note: str
    state: State
    learned: bool
    target: str | None
    mt: str | None
    seconds: float
    keystrokes: int
    rating: int | None

    @classmethod
    def of(cls, segment: StoredSegment, lang: str) -> "ShownSegment":
        work = segment.work
        return cls(
            position=segment.position,
            postedit=segment.postedit,
            source=segment.source,
            tags=find_tags(segment.source, lang),
            looks=segment.looks,
            note=segment.note,
            state=segment.state,
            learned=segment.learned,
            target=work.target,
            mt=work.mt,
            seconds=work.seconds,
            keystrokes=work.keystrokes,
            rating=work.rating,
        )


class Change(BaseModel):
    model_config = ConfigDict(extra="forbid")

    action: Literal["save", "confirm", "unconfirm"]
    target: schemas.SegmentText | None = Field(description="Null leaves the segment untouched.")
    replaces: schemas.SegmentText | None = Field(description="The target that the sender last saw.")
    translator: schemas.Scope = ""
    mt: schemas.Text | None = None
    seconds: float = Field(0, ge=0, le=EFFORT_LIMIT, allow_inf_nan=False)
    keystrokes: int = Field(0, ge=0, le=EFFORT_LIMIT)
    rating: int | None = Field(None, ge=1, le=4, description="If left out, it stays as it is.")

    def applied_to(self, work: Work) -> Work:
        """The sender may be a tab that has missed some of the work, and must not erase it."""
        return Work(
            self.target,
            work.mt if self.target == work.target else self.mt,
            max(self.seconds, work.seconds),
            max(self.keystrokes, work.keystrokes),
            self.rating if "rating" in self.model_fields_set else work.rating,
        )


class Conflict(schemas.Refusal):
    segment: ShownSegment


@router.put(
    "/documents/{id}/segments/{position}",
    response_model=ShownSegment,
    responses={409: {"model": Conflict}},
)
def change_segment(position: Position, change: Change, opened: Opened) -> ShownSegment | Response:
    """Store a segment's text, then learn or forget it. Sending a change twice does no harm.

    A crash between the two steps leaves a draft, and the unanswered sender tries again.
    """
    document, segment = opened.document, opened.segment(position)
    engine = opened.engine if change.action == "confirm" else None
    if engine and not (change.target or "").strip():
        raise InputError("an empty translation cannot be confirmed")

    work = change.applied_to(segment.work)
    reopen = change.action == "unconfirm"
    if not opened.documents.save(document, position, work, replaces=change.replaces, reopen=reopen):
        conflict = Conflict(
            detail="the segment has changed meanwhile: send its present target as `replaces`",
            segment=ShownSegment.of(opened.segment(position), document.source_lang),
        )
        return Response(conflict.model_dump_json(), 409, media_type="application/json")

    if engine:
        learned = opened.service.store.get_postedit(document.workspace, segment.postedit)
        # A text stays its author's when someone else rates it, or confirms it again.
        if learned and learned.target == work.target:
            context = learned.context
        else:
            context = opened.context(change.translator, segment)
        engine.learn(segment.source, context=context, id=segment.postedit, **asdict(work))
    elif reopen:
        opened.service.forget("postedit", document.workspace, [segment.postedit])

    stored = opened.segment(position)
    if stored.work.target != change.target:
        # Someone has written since. The sender must go on from its own text, and so meet theirs.
        stored = replace(stored, state="new" if work.target is None else "draft", work=work)
    return ShownSegment.of(stored, document.source_lang)
