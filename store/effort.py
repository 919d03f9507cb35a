"""The work that post-edits took, and who did it.

A post-edit holds its translator's effort. Others may have worked on its segment too, so the editor
also keeps each person's share.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.records import PostEdit
from redraft.store.rows import to_postedit
from redraft.store.schema import efforts, postedits
from redraft.store.segments import in_batches


class Share(NamedTuple):
    person: str
    seconds: float
    keystrokes: int


def recent_work(database: Database, workspace: str, limit: int, **scopes: str) -> list[PostEdit]:
    """The newest that have a suggestion or a time, oldest first. Imported memories have neither."""
    query = (
        postedits.select()
        .filter_by(workspace=workspace, **scopes)
        .where(sa.or_(postedits.c.mt.is_not(None), postedits.c.seconds.is_not(None)))
        .order_by(postedits.c.sequence.desc())
        .limit(limit)
    )
    with database.read() as connection:
        return [to_postedit(row) for row in reversed(connection.execute(query).all())]


def shares(database: Database, workspace: str, ids: Sequence[str]) -> dict[str, list[Share]]:
    """By the id of the post-edit."""
    found: dict[str, list[Share]] = {id: [] for id in ids}
    query = sa.select(*efforts.c["postedit", *Share._fields]).filter_by(workspace=workspace)
    with database.read() as connection:
        for some in in_batches(ids):
            for id, *share in connection.execute(query.where(efforts.c.postedit.in_(some))):
                found[id].append(Share(*share))
    return found


def add_effort(
    connection: sa.Connection,
    workspace: str,
    postedit: str,
    person: str,
    seconds: float,
    keystrokes: int,
) -> None:
    at = {"workspace": workspace, "postedit": postedit, "person": person}
    sums = {"seconds": efforts.c.seconds + seconds, "keystrokes": efforts.c.keystrokes + keystrokes}
    if not connection.execute(efforts.update().filter_by(**at).values(sums)).rowcount:
        connection.execute(efforts.insert(), at | {"seconds": seconds, "keystrokes": keystrokes})


def move_effort(connection: sa.Connection, workspace: str, old: Iterable[str], new: str) -> None:
    ours = (efforts.c.workspace == workspace) & efforts.c.postedit.in_(old)
    for share in connection.execute(sa.select(*efforts.c[Share._fields]).where(ours)).all():
        add_effort(connection, workspace, new, *share)
    connection.execute(efforts.delete().where(ours))
