"""Which documents mirror a repository's files, and what their last sync came to."""

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document
from redraft.store.schema import documents, projects


class Synced:
    def __init__(self, database: Database) -> None:
        self._database = database

    def has(self, document: Document) -> bool:
        with self._database.read() as connection:
            return (
                connection.scalar(sa.select(documents.c.seal).filter_by(id=document.id)) is not None
            )

    def mark(self, document: Document, seal: str) -> None:
        """The seal holds until the document is next written to. An empty one is none."""
        values = {"seal": seal, "sealed": documents.c.revision}
        with self._database.write() as connection:
            connection.execute(documents.update().filter_by(id=document.id).values(values))

    def seals(self, workspace: str, project: str, source_lang: str) -> list[str]:
        """Those that still hold in the project of this name: their jobs would change nothing."""
        named = sa.select(projects.c.id).filter_by(
            workspace=workspace, name=project, source_lang=source_lang
        )
        query = sa.select(documents.c.seal).filter_by(sealed=documents.c.revision)
        with self._database.read() as connection:
            return list(
                filter(None, connection.scalars(query.where(documents.c.project.in_(named))))
            )
