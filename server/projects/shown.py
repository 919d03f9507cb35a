"""A segment as the page gets it."""

from dataclasses import dataclass

import msgspec
from fastapi import Response

from redraft.formats.documents.chips import find_tags
from redraft.projects.checks.limits import character_limit
from redraft.projects.checks.printf import numbered
from redraft.projects.segments.repetitions import identity_of
from redraft.store.segments import Cause, State, StoredSegment


@dataclass(slots=True)
class ShownSegment:
    """`StoredSegment` and `Work` explain the fields."""

    position: int
    postedit: str
    source: str
    tags: list[str]  # The source's tags and placeholders, in order.
    numbered: list[str] | None  # The same, as a translation must write them to move a `%s`.
    looks: dict[str, str]
    note: str
    key: str
    repetition: str  # Equal for segments that repeat each other.
    limit: int | None  # The most characters that its note allows.
    state: State
    learned: bool
    target: str | None
    mt: str | None
    seconds: float
    keystrokes: int
    rating: int | None
    overruled: str | None
    author: str
    cause: Cause
    exception: bool
    comments: int
    former_source: str | None
    expected: float | None
    stamp: int

    @classmethod
    def of(cls, segment: StoredSegment, lang: str) -> "ShownSegment":
        work, tags = segment.work, find_tags(segment.source, lang)
        return cls(
            position=segment.position,
            postedit=segment.postedit,
            source=segment.source,
            tags=tags,
            numbered=numbered(tags) if "%" in segment.source else None,
            looks=segment.looks,
            note=segment.note,
            key=segment.key,
            repetition=":".join(map(str, identity_of(segment))),
            limit=character_limit(segment.note) if segment.note else None,
            state=segment.state,
            learned=segment.learned,
            target=work.target,
            mt=work.mt,
            seconds=work.seconds,
            keystrokes=work.keystrokes,
            rating=work.rating,
            overruled=segment.overruled,
            author=segment.author,
            cause=segment.cause,
            exception=segment.exception,
            comments=segment.comments,
            former_source=segment.former_source,
            expected=segment.expected,
            stamp=segment.stamp,
        )


def as_json(content: object, status: int = 200) -> Response:
    """Unlike FastAPI's own way, this does not check each of thousands of segments once more."""
    return Response(msgspec.json.encode(content), status, media_type="application/json")
