"""The language pairs that managers have added to a running server. Each is for one workspace."""

from datetime import UTC, datetime

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.schema import pairs

_ALL = sa.select(pairs.c.source_lang, pairs.c.target_lang).order_by(pairs.c.created)


class AddedPairs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, workspace: str | None = None) -> list[tuple[str, str]]:
        """Oldest first. With no workspace, those of all."""
        query = _ALL if workspace is None else _ALL.filter_by(workspace=workspace)
        with self._database.read() as connection:
            return list(dict.fromkeys((row[0], row[1]) for row in connection.execute(query)))

    def add(self, workspace: str, languages: tuple[str, str]) -> None:
        row = _row(workspace, languages)
        with self._database.write() as connection:
            if not connection.execute(_ALL.filter_by(**row)).first():
                connection.execute(pairs.insert(), row | {"created": datetime.now(UTC)})

    def remove(self, workspace: str, languages: tuple[str, str]) -> bool:
        delete = pairs.delete().filter_by(**_row(workspace, languages))
        with self._database.write() as connection:
            return connection.execute(delete).rowcount > 0


def _row(workspace: str, languages: tuple[str, str]) -> dict[str, object]:
    return {"workspace": workspace, "source_lang": languages[0], "target_lang": languages[1]}
