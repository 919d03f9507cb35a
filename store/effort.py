"""The post-edits that say something of the work that they took."""

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.records import PostEdit
from redraft.store.rows import to_postedit
from redraft.store.schema import postedits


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
