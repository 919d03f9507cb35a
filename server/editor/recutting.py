"""Splitting a segment, and joining one with the next."""

from collections.abc import Sequence

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, ConfigDict, Field

from redraft.formats.documents.core.monolingual import Monolingual
from redraft.formats.documents.core.tagging import without_tags
from redraft.formats.documents.segment import Segment
from redraft.language.facts import language
from redraft.server.editor.opening import OpenDocument, Opened, Position
from redraft.server.editor.shown import ShownSegment
from redraft.server.schemas import SEGMENT_LIMIT
from redraft.store.recutting import recut
from redraft.store.segments import StoredSegment, Work
from redraft.text.errors import InputError

router = APIRouter(prefix="/documents/{id}/segments/{position}")

_CHANGED = "the document has changed meanwhile: reload it"


class Split(BaseModel):
    model_config = ConfigDict(extra="forbid")

    offset: int = Field(ge=0, description="Where in the source the second half starts.")


class Join(BaseModel):
    model_config = ConfigDict(extra="forbid")

    next: int = Field(description="The position of the segment that the sender sees next.")


@router.post("/split")
def split_segment(position: Position, split: Split, opened: Opened) -> list[ShownSegment]:
    """The first half gets the segment's text as a draft."""
    segment = opened.segment(position)
    return _replace(opened, [segment], _file(opened).split(segment.place, split.offset))


@router.post("/join")
def join_segments(position: Position, join: Join, opened: Opened) -> list[ShownSegment]:
    """The new segment gets the texts of both as a draft."""
    first, second = opened.segment(position), opened.documents.following(opened.document, position)
    if second is None or second.position != join.next:
        raise HTTPException(409, _CHANGED)
    joined = _file(opened).join(first.place, second.place)
    if len(joined.source) > SEGMENT_LIMIT:
        raise InputError(f"together they have over {SEGMENT_LIMIT:,} characters")
    return _replace(opened, [first, second], [joined])


def _file(opened: OpenDocument) -> Monolingual:
    file = opened.file()
    if not isinstance(file, Monolingual):
        raise InputError(f"a {file.name} file has its own segments, which cannot be changed")
    return file


def _replace(
    opened: OpenDocument, old: Sequence[StoredSegment], new: Sequence[Segment]
) -> list[ShownSegment]:
    document = opened.document
    space = "" if not language(document.target_lang).spaces else " "
    drafts = (_carried(segment, new[0]) for segment in old)
    work = Work(
        space.join(filter(None, drafts)) or None,
        seconds=sum(segment.work.seconds for segment in old),
        keystrokes=sum(segment.work.keystrokes for segment in old),
    )
    positions = recut(opened.service.store.database, document, old, new, work)
    if positions is None:
        raise HTTPException(409, _CHANGED)
    # No segment could correct these post-edits any more.
    opened.service.forget("postedit", document.workspace, [s.postedit for s in old if s.learned])
    return [
        ShownSegment.of(opened.segment(position), document.source_lang) for position in positions
    ]


def _carried(old: StoredSegment, new: Segment) -> str:
    """A text keeps its tags only where they still mean the same."""
    text = old.work.target or ""
    return without_tags(text) if old.looks and not new.source.startswith(old.source) else text
