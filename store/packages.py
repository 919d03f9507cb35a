"""The packages that agencies have sent, which are kept whole so that they can go back."""

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.documents import Document
from redraft.store.leftovers import drop_jobs
from redraft.store.projects import Project
from redraft.store.schema import documents, packages


class Packages:
    """Those of one project, by name. A document names its own."""

    def __init__(self, database: Database, project: Project) -> None:
        self._database = database
        self._place = {"workspace": project.workspace, "project": project.id}

    def get(self, name: str) -> bytes | None:
        query = sa.select(packages.c.content).filter_by(name=name, **self._place)
        with self._database.read() as connection:
            content: bytes | None = connection.scalar(query)
        return content

    def add(self, name: str, content: bytes) -> None:
        with self._database.write() as connection:
            connection.execute(packages.insert(), self._place | {"name": name, "content": content})


def drop_if_unused(connection: sa.Connection, gone: Document) -> None:
    """A package holds the text of its files, and so goes with the last of them."""
    others = sa.select(documents.c.id).filter_by(project=gone.project, package=gone.package)
    if not connection.scalar(others.limit(1)):
        connection.execute(packages.delete().filter_by(project=gone.project, name=gone.package))
        drop_jobs(connection, gone.workspace, [gone.package])
