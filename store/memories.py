"""Numbered translation memories, for the CAT tools that address post-edits that way.

A memory is a name for one domain of a workspace. Its number is never given out again.
"""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.schema import memories, memory_terms, postedits

_MOST_DIGITS = 9


@dataclass(frozen=True, slots=True)
class Memory:
    id: int
    name: str
    description: str
    external_id: str | None  # The tool's own id, which serves as well as the number.
    created: datetime

    @property
    def domain(self) -> str:
        return f"memory-{self.id}"


class Memories:
    """The memories of one workspace."""

    def __init__(self, database: Database, workspace: str) -> None:
        self._database = database
        self.workspace = workspace
        columns = memories.c["id", "name", "description", "external_id", "created"]
        self._all = sa.select(*columns).filter_by(workspace=workspace, deleted=None)

    def all(self) -> list[Memory]:
        with self._database.read() as connection:
            return [Memory(*row) for row in connection.execute(self._all.order_by("id"))]

    def find(self, reference: str) -> Memory | None:
        """By number or by external id."""
        numeric = reference.isdecimal() and len(reference) <= _MOST_DIGITS
        match = memories.c.id == int(reference) if numeric else memories.c.external_id == reference
        with self._database.read() as connection:
            row = connection.execute(self._all.where(match)).first()
        return Memory(*row) if row else None

    def create(self, name: str, description: str = "", external_id: str | None = None) -> Memory:
        """A new memory, or the one that already has this external id."""
        last = sa.select(sa.func.max(memories.c.id)).filter_by(workspace=self.workspace)
        with self._database.write() as connection:
            same = self._all.where(memories.c.external_id == external_id)
            if external_id and (row := connection.execute(same).first()):
                return Memory(*row)
            id = (connection.execute(last).scalar() or 0) + 1
            memory = Memory(id, name, description, external_id, datetime.now(UTC))
            connection.execute(memories.insert(), {"workspace": self.workspace, **asdict(memory)})
        return memory

    def rename(self, memory: Memory, name: str, description: str) -> Memory:
        self._update(memory, name=name, description=description)
        return replace(memory, name=name, description=description)

    def delete(self, memory: Memory) -> None:
        """Forget its post-edits and terms first."""
        self._update(memory, name="", description="", external_id=None, deleted=datetime.now(UTC))

    def postedits(self, memory: Memory) -> list[str]:
        query = sa.select(postedits.c.id).filter_by(workspace=self.workspace, domain=memory.domain)
        with self._database.read() as connection:
            return list(connection.scalars(query))

    def terms(self, memory: Memory) -> list[str]:
        query = sa.select(memory_terms.c.term).filter_by(workspace=self.workspace, memory=memory.id)
        with self._database.read() as connection:
            return list(connection.scalars(query))

    def claim_terms(self, memory: Memory, ids: Collection[str]) -> None:
        rows = [{"workspace": self.workspace, "term": id, "memory": memory.id} for id in set(ids)]
        release = memory_terms.delete().filter_by(
            workspace=self.workspace, term=sa.bindparam("term")
        )
        if rows:
            with self._database.write() as connection:
                connection.execute(release, rows)
                connection.execute(memory_terms.insert(), rows)

    def _update(self, memory: Memory, **values: object) -> None:
        update = memories.update().filter_by(workspace=self.workspace, id=memory.id).values(values)
        with self._database.write() as connection:
            connection.execute(update)
