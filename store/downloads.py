"""Translated files that wait to be fetched, from whichever replica the next request reaches."""

import secrets
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.schema import downloads

LIFETIME = timedelta(minutes=30)


class Downloads:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, media_type: str, data: bytes) -> str:
        """Returns an id that ends in the name. Knowing it is the right to fetch the file."""
        id, now = f"{secrets.token_hex(16)}.{name}", datetime.now(UTC)
        with self._database.write() as connection:
            connection.execute(downloads.delete().where(downloads.c.created < now - LIFETIME))
            row = {"id": id, "media_type": media_type, "data": data, "created": now}
            connection.execute(downloads.insert(), row)
        return id

    def get(self, id: str) -> tuple[str, bytes] | None:
        """The media type and the content."""
        is_fresh = downloads.c.created >= datetime.now(UTC) - LIFETIME
        query = sa.select(*downloads.c["media_type", "data"]).filter_by(id=id).where(is_fresh)
        with self._database.read() as connection:
            row = connection.execute(query).first()
        return (row.media_type, row.data) if row else None
