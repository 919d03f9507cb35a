"""How many characters a workspace has had translated through DeepL's API, which reports that."""

from datetime import UTC, datetime

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.schema import usage


class Usage:
    def __init__(self, database: Database, workspace: str) -> None:
        self._database = database
        self._at = {"workspace": workspace, "month": f"{datetime.now(UTC):%Y-%m}"}

    def add(self, characters: int) -> None:
        update = (
            usage.update().filter_by(**self._at).values(characters=usage.c.characters + characters)
        )
        with self._database.write() as connection:
            if not connection.execute(update).rowcount:
                connection.execute(usage.insert(), self._at | {"characters": characters})

    def this_month(self) -> int:
        with self._database.read() as connection:
            return connection.scalar(sa.select(usage.c.characters).filter_by(**self._at)) or 0
