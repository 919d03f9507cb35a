"""The editor's documents, and the work on their segments.

Confirming is not recorded here. A segment is confirmed while the log holds its post-edit with the
same target, so no crash, and no deletion from the memory, can set the two apart.
"""

import re
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import sqlalchemy as sa

from redraft.formats.documents.segment import Segment
from redraft.store.database import Database
from redraft.store.schema import documents, postedits, segments

State = Literal["new", "draft", "imported", "confirmed"]


@dataclass(frozen=True, slots=True)
class Document:
    id: str  # Also the `document` scope of its post-edits.
    workspace: str
    name: str
    source_lang: str
    target_lang: str
    domain: str
    created: datetime
    format: str  # The name of the format as which it was read.

    @classmethod
    def new(
        cls, workspace: str, name: str, format: str, languages: tuple[str, str], domain: str = ""
    ) -> "Document":
        # The id outlives the document in exported post-edits, so it says what the document was.
        slug = re.sub(r"\W+", "-", name[:32].lower()).strip("-")
        id = f"{slug or 'document'}-{secrets.token_hex(6)}"
        return cls(id, workspace, name, *languages, domain, datetime.now(UTC), format)


@dataclass(frozen=True, slots=True)
class Progress:
    total: int
    done: int  # Confirmed, or final in the file.
    drafts: int


@dataclass(frozen=True, slots=True)
class Work:
    """What a translator has made of a segment so far."""

    target: str | None = None
    mt: str | None = None  # The suggestion that the work started from.
    seconds: float = 0.0
    keystrokes: int = 0
    rating: int | None = None


@dataclass(frozen=True, slots=True)
class StoredSegment:
    position: int  # Names it. Once segments are split or joined, it no longer gives their order.
    postedit: str  # The id that it is learned under.
    source: str
    note: str
    state: State
    learned: bool  # Also true of a confirmed segment that has been edited since.
    work: Work
    place: str  # These three are a `Segment`'s id, key and looks.
    key: str
    looks: dict[str, str]


_STATE = sa.case(
    (segments.c.target.is_(None), "new"),
    (segments.c.target == postedits.c.target, "confirmed"),
    (segments.c.target == segments.c.imported, "imported"),
    else_="draft",
)
_JOINED = documents.join(segments).outerjoin(
    postedits,
    (postedits.c.workspace == documents.c.workspace) & (postedits.c.id == segments.c.postedit),
)
_HEADER = [column for column in documents.c if column is not documents.c.original]
_SEGMENTS = sa.select(
    *segments.c["position", "postedit", "source", "note"],
    _STATE,
    postedits.c.id.is_not(None),
    *segments.c["target", "mt", "seconds", "keystrokes", "rating"],
    *segments.c["place", "msgctxt", "looks"],
).select_from(_JOINED)


class Documents:
    """Only `get` and `all` find a document, and only within a workspace."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, document: Document, original: bytes, units: Sequence[Segment]) -> None:
        rows = [to_row(document, position, position, unit) for position, unit in enumerate(units)]
        with self._database.write() as connection:
            connection.execute(documents.insert(), {**asdict(document), "original": original})
            connection.execute(segments.insert(), rows)

    def get(self, workspace: str, id: str) -> Document | None:
        query = sa.select(*_HEADER).filter_by(workspace=workspace, id=id)
        with self._database.read() as connection:
            row = connection.execute(query).first()
        return Document(*row) if row else None

    def all(self, workspace: str) -> list[tuple[Document, Progress]]:
        """Newest first."""
        count = sa.func.count()
        done, drafts = count.filter(_STATE.in_(["confirmed", "imported"])), _STATE == "draft"
        query = (
            sa.select(*_HEADER, count, done, count.filter(drafts))
            .select_from(_JOINED)
            .where(documents.c.workspace == workspace)
            .group_by(documents.c.id)
            .order_by(documents.c.created.desc())
        )
        with self._database.read() as connection:
            return [(Document(*row[:-3]), Progress(*row[-3:])) for row in connection.execute(query)]

    def original(self, document: Document) -> bytes | None:
        query = sa.select(documents.c.original).filter_by(id=document.id)
        with self._database.read() as connection:
            data: bytes | None = connection.scalar(query)
        return data

    def delete(self, document: Document) -> None:
        """What was learned from it stays."""
        with self._database.write() as connection:
            connection.execute(documents.delete().filter_by(id=document.id))
        self._database.erase()

    def segments(self, document: Document) -> list[StoredSegment]:
        query = _SEGMENTS.where(documents.c.id == document.id).order_by(segments.c.rank)
        with self._database.read() as connection:
            return [_to_segment(row) for row in connection.execute(query).all()]

    def segment(self, document: Document, position: int) -> StoredSegment | None:
        query = _SEGMENTS.where(documents.c.id == document.id, segments.c.position == position)
        with self._database.read() as connection:
            row = connection.execute(query).first()
        return _to_segment(row) if row else None

    def following(self, document: Document, position: int) -> StoredSegment | None:
        own = segments.alias()
        rank = sa.select(own.c.rank).filter_by(document=document.id, position=position)
        query = _SEGMENTS.where(
            documents.c.id == document.id, segments.c.rank > rank.scalar_subquery()
        )
        with self._database.read() as connection:
            row = connection.execute(query.order_by(segments.c.rank).limit(1)).first()
        return _to_segment(row) if row else None

    def save(
        self,
        document: Document,
        position: int,
        work: Work,
        *,
        replaces: str | None,
        reopen: bool = False,
    ) -> bool:
        """Store work if the segment's target is still `replaces`, or is the new one already.

        So a retry succeeds, and a writer who has missed another's change does not.
        With `reopen`, a target that was final in the file no longer counts as done.
        """
        target = segments.c.target
        update = (
            segments.update()
            .filter_by(document=document.id, position=position)
            .where(target.is_not_distinct_from(replaces) | (target == work.target))
            .values(asdict(work) | ({"imported": None} if reopen else {}))
        )
        with self._database.write() as connection:
            return connection.execute(update).rowcount > 0


def _to_segment(row: Sequence[Any]) -> StoredSegment:
    position, postedit, source, note, state, learned = row[:6]
    place, key, looks = row[-3:]
    origin = place or "", key or "", looks or {}
    return StoredSegment(
        position, postedit, source, note, state, learned, Work(*row[6:-3]), *origin
    )


def to_row(document: Document, position: int, rank: int, unit: Segment) -> dict[str, Any]:
    return {
        "document": document.id,
        "position": position,
        "rank": rank,
        "postedit": f"{document.id}.{position + 1}",
        "source": unit.source,
        "note": unit.note,
        "place": unit.id or None,
        "msgctxt": unit.key or None,
        "looks": dict(unit.looks) or None,
        "target": unit.target or None,
        "mt": unit.target or None,  # Edits are counted from the file's own translation.
        "imported": unit.target if unit.confirmed else None,
        "seconds": 0.0,
        "keystrokes": 0,
    }
