"""Each person's share of the work on a segment. It holds counts, and no text."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import datetime

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.records import PostEdit
from redraft.store.rows import to_postedit
from redraft.store.schema import efforts, postedits
from redraft.store.segments import in_batches


@dataclass(frozen=True, slots=True)
class Share:
    postedit: str  # The id of the segment's post-edit, whether or not there is one.
    person: str
    document: str
    seconds: float = 0.0
    keystrokes: int = 0
    rating: int | None = None
    words: int | None = None  # Of the source.
    edits: int | None = None  # In tokens. None unless they have finished the segment's translation.
    length: int | None = None  # The tokens of that translation. 0 if it started from nothing.
    review_edits: int | None = None  # These two are the same for an approval.
    review_length: int | None = None
    finished: datetime | None = None  # When they last translated or approved it.


_SHARES = sa.select(*(efforts.c[it.name] for it in fields(Share)))


class Shares:
    """Those of one workspace."""

    def __init__(self, database: Database, workspace: str) -> None:
        self._database, self._workspace = database, workspace
        self._ours = _SHARES.filter_by(workspace=workspace)

    def of(self, ids: Sequence[str]) -> dict[str, dict[str, Share]]:
        """By the id of the post-edit, and then by person."""
        found: dict[str, dict[str, Share]] = {id: {} for id in ids}
        with self._database.read() as connection:
            for some in in_batches(ids):
                for row in connection.execute(self._ours.where(efforts.c.postedit.in_(some))):
                    found[row.postedit][row.person] = Share(*row)
        return found

    def put(self, shares: Sequence[Share]) -> None:
        """In place of those of the same post-edit and person."""
        if rows := [{"workspace": self._workspace, **asdict(it)} for it in shares]:
            key: dict[str, object] = {
                name: sa.bindparam(f"its_{name}") for name in ("postedit", "person")
            }
            delete = efforts.delete().filter_by(workspace=self._workspace, **key)
            keys = [{"its_postedit": it.postedit, "its_person": it.person} for it in shares]
            with self._database.write() as connection:
                connection.execute(delete, keys)
                connection.execute(efforts.insert(), rows)

    def delete(self, ids: Iterable[str]) -> None:
        delete = efforts.delete().filter_by(workspace=self._workspace)
        with self._database.write() as connection:
            connection.execute(delete.where(efforts.c.postedit.in_(ids)))

    def latest(self, limit: int, **columns: str) -> list[str]:
        """The post-edit ids of the segments last finished, by shares with these values."""
        query = sa.select(efforts.c.postedit).filter_by(workspace=self._workspace, **columns)
        query = query.where(efforts.c.finished.is_not(None)).order_by(efforts.c.finished.desc())
        with self._database.read() as connection:
            return list(dict.fromkeys(connection.scalars(query.limit(limit))))

    def latest_suggested(self, limit: int, **scopes: str) -> list[PostEdit]:
        """The newest post-edits that started from a suggestion."""
        query = postedits.select().filter_by(workspace=self._workspace, **scopes)
        query = query.where(postedits.c.mt != "").order_by(postedits.c.sequence.desc())
        with self._database.read() as connection:
            return [to_postedit(row) for row in connection.execute(query.limit(limit))]

    def latest_without(self, limit: int, **scopes: str) -> list[PostEdit]:
        """The newest post-edits that have a suggestion or a time, and no credited share."""
        is_credited = sa.exists().where(
            efforts.c.workspace == self._workspace,
            efforts.c.postedit == postedits.c.id,
            efforts.c.finished.is_not(None),
        )
        query = (
            postedits.select()
            .filter_by(workspace=self._workspace, **scopes)
            .where(postedits.c.mt.is_not(None) | postedits.c.seconds.is_not(None), ~is_credited)
            .order_by(postedits.c.sequence.desc())
        )
        with self._database.read() as connection:
            return [to_postedit(row) for row in connection.execute(query.limit(limit))]
