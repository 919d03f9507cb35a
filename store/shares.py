"""Which workspaces read which. A reader gets what the other holds itself, not what that reads."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.records import check_name
from redraft.store.schema import shares
from redraft.text.errors import InputError

_ALL = sa.select(*shares.c["workspace", "reader"]).order_by(*shares.c["created", "workspace"])
_NAME = sa.bindparam("name", type_=sa.Text)
_OF_ONE = _ALL.where((shares.c.workspace == _NAME) | (shares.c.reader == _NAME))


class Sharing(NamedTuple):
    reads: list[str]  # That which was shared first comes first, and overrules the later.
    readers: list[str]


class Shares:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, workspace: str) -> Sharing:
        with self._database.read() as connection:
            rows = connection.execute(_OF_ONE, {"name": workspace}).all()
        reads = [owner for owner, reader in rows if reader == workspace]
        return Sharing(reads, [reader for owner, reader in rows if owner == workspace])

    def layers(self, workspace: str) -> Sequence[str]:
        """The workspace itself, and then those that it reads."""
        return [workspace, *self.of(workspace).reads]

    def share(self, workspace: str, reader: str) -> None:
        row = {
            "workspace": check_name(workspace, "workspace"),
            "reader": check_name(reader, "workspace"),
        }
        if workspace == reader:
            raise InputError(f"{workspace} reads its own memory already: name another workspace")
        with self._database.write() as connection:
            if self._reaches(workspace, reader):
                raise InputError(f"{workspace} reads {reader}, so it cannot also be read by it")
            if not connection.execute(_ALL.filter_by(**row)).first():
                connection.execute(shares.insert(), row | {"created": datetime.now(UTC)})

    def unshare(self, workspace: str, reader: str) -> bool:
        """Returns whether it was shared."""
        with self._database.write() as connection:
            delete = shares.delete().filter_by(workspace=workspace, reader=reader)
            return connection.execute(delete).rowcount > 0

    def _reaches(self, reader: str, owner: str) -> bool:
        return any(it == owner or self._reaches(it, owner) for it in self.of(reader).reads)
