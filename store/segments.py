"""A segment as the store holds it, and the work on it.

No column says "confirmed" or "approved". A segment is so while the log holds its post-edit with the
same target, so no crash, and no deletion from the memory, can set the two apart.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import sqlalchemy as sa

from redraft.formats.documents.segment import Segment
from redraft.store.database import Database
from redraft.store.schema import counter, derived, documents, postedits, segments

State = Literal["new", "draft", "rejected", "imported", "unread", "confirmed", "approved"]
DONE = ("imported", "unread", "confirmed", "approved")

# Why a text was written, if no one typed it there.
Cause = Literal[
    "", "repetition", "match", "replace", "term", "undo", "version", "pretranslation", "sync"
]

_BATCH = 500  # Values in one IN (...).
_Key = TypeVar("_Key")


@dataclass(frozen=True, slots=True)
class Work:
    """What people have made of a segment so far. The effort is that of all of them."""

    target: str | None = None
    mt: str | None = None  # The suggestion that the work started from.
    seconds: float = 0.0
    keystrokes: int = 0
    rating: int | None = None


@dataclass(slots=True)  # Not frozen: that would double the time to list a long document.
class StoredSegment:
    work: Work
    position: int  # Names it. Once segments are split or joined, it no longer gives their order.
    postedit: str  # The id that it is learned under.
    source: str
    note: str
    place: str  # These three are a `Segment`'s id, key and looks.
    key: str
    looks: dict[str, str]
    neighbours: str
    state: State
    learned: bool  # Also true of a confirmed segment that has been edited since.
    overruled: str | None  # The translator's wording, if a reviewer has approved another.
    author: str  # Who last changed the text.
    cause: Cause
    exception: bool  # It neither fills its repetitions nor is filled by them.
    comments: int  # Those not resolved.
    former_source: str | None  # In the version before. Empty if it is new, None if it is the same.
    imported: str | None  # The file's final target, or an unread one, until it is reopened.
    was_final: bool  # Whether the file has a final target, whatever has become of that.
    expected: float | None  # The edit rate of its latest pre-translation.
    stamp: int  # Of two readings of a segment, the later never has the lower stamp.

    @property
    def done(self) -> bool:
        return self.state in DONE

    @property
    def is_outdated(self) -> bool:
        """Whether its text translates an older version of its source."""
        return self.cause == "version" and not self.done


_IS_LEARNED = segments.c.target == postedits.c.target
_IS_FINAL = segments.c.target == segments.c.imported
STATE = sa.case(
    (segments.c.target.is_(None), "new"),
    (segments.c.rejected, "rejected"),
    (_IS_LEARNED & postedits.c.reviewer.is_not(None), "approved"),
    (_IS_LEARNED, "confirmed"),
    (_IS_FINAL & (segments.c.cause == "pretranslation"), "unread"),
    (_IS_FINAL, "imported"),
    else_="draft",
)
JOINED = documents.join(segments).outerjoin(
    postedits,
    (postedits.c.workspace == documents.c.workspace) & (postedits.c.id == segments.c.postedit),
)
SEGMENTS = sa.select(
    *segments.c["target", "mt", "seconds", "keystrokes", "rating"],
    *segments.c["position", "postedit", "source", "note", "place", "msgctxt", "looks"],
    segments.c.neighbours,
    STATE,
    postedits.c.id.is_not(None),
    postedits.c.overruled,
    *segments.c["author", "cause", "exception", "comments", "former_source"],
    *segments.c["imported", "was_final", "expected"],
    segments.c.revision + sa.select(counter.c.sequence).scalar_subquery(),
).select_from(JOINED)


def to_segment(row: Sequence[Any]) -> StoredSegment:
    """From a row of `SEGMENTS`."""
    position, postedit, source, note, place, key, looks, *rest = row[5:]
    origin = place or "", key or "", looks or {}
    return StoredSegment(Work(*row[:5]), position, postedit, source, note, *origin, *rest)


def to_row(document: str, position: int, rank: int, unit: Segment) -> dict[str, Any]:
    """It lacks `neighbours`, which `link` adds."""
    return {
        "document": document,
        "position": position,
        "rank": rank,
        "postedit": f"{document}.{position + 1}",
        "source": unit.source,
        "fingerprint": fingerprint(unit.source),
        "note": unit.note,
        "place": unit.id or None,
        "msgctxt": unit.key or None,
        "looks": dict(unit.looks) or None,
        "target": unit.target or None,
        "mt": unit.target or None,  # Edits are counted from the file's own translation.
        "imported": unit.target if unit.confirmed else None,
        "was_final": unit.confirmed,
        "seconds": 0.0,
        "keystrokes": 0,
    }


def fingerprint(source: str) -> int:
    """Short enough for an index, which a source is not. Stores hold it, so it must not change."""
    return int.from_bytes(hashlib.blake2s(source.encode(), digest_size=6).digest())


def link(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Give each of a document's rows, which are in reading order, its `neighbours`."""
    prints = ["", *(f"{row['fingerprint']:x}" for row in rows), ""]
    for row, before, after in zip(rows, prints, prints[2:], strict=False):
        row["neighbours"] = f"{before}-{after}" if before or after else ""
    return rows


def derived_data(
    database: Database, workspace: str, ids: Sequence[str], model: str
) -> dict[str, str]:
    """What a model has made of these post-edits, by id."""
    query = (
        sa.select(postedits.c.id, derived.c.data)
        .join(derived)
        .where(postedits.c.workspace == workspace, derived.c.model == model)
    )
    with database.read() as connection:
        batches = (query.where(postedits.c.id.in_(some)) for some in in_batches(ids))
        return {row.id: row.data for it in batches for row in connection.execute(it)}


def in_batches(keys: Sequence[_Key]) -> Iterator[Sequence[_Key]]:
    return (keys[start : start + _BATCH] for start in range(0, len(keys), _BATCH))
