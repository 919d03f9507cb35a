"""The findings of the quality checks that a workspace has dismissed.

A finding's id is a digest of what it says, so a dismissal holds no text, and holds in any document.
"""

from datetime import UTC, datetime

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.schema import dismissals, documents
from redraft.store.segments import in_batches


class Dismissals:
    def __init__(self, database: Database, workspace: str) -> None:
        self._database, self._workspace = database, workspace

    def among(self, findings: list[str]) -> set[str]:
        ours = sa.select(dismissals.c.finding).filter_by(workspace=self._workspace)
        queries = [ours.where(dismissals.c.finding.in_(some)) for some in in_batches(findings)]
        with self._database.read() as connection:
            return {finding for query in queries for finding in connection.scalars(query)}

    def mark(self, finding: str, *, dismissed: bool) -> None:
        key = {"workspace": self._workspace, "finding": finding}
        with self._database.write() as connection:
            connection.execute(dismissals.delete().filter_by(**key))
            if dismissed:
                connection.execute(dismissals.insert(), {**key, "created": datetime.now(UTC)})
            # Every open editor of the workspace may show the finding.
            revision = documents.c.revision + 1
            ours = documents.update().filter_by(workspace=self._workspace)
            connection.execute(ours.values(revision=revision, rechecked=revision))
