"""Projects, review, and each segment's history.

Each document becomes a project of its own. A post-edit's translator becomes the author of its
segment, and is credited with the effort on it.
"""

import hashlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _add_columns()
    _create_tables()
    store = op.get_bind()
    for document in store.execute(sa.text("SELECT id, target_lang FROM documents")).all():
        _make_project(store, *document)
        _link_segments(store, document.id)
    learned = """FROM postedits p JOIN documents d ON p.workspace = d.workspace
        WHERE d.id = segments.document AND p.id = segments.postedit"""
    op.execute(f"UPDATE segments SET author = COALESCE((SELECT p.translator {learned}), '')")
    op.execute(
        """INSERT INTO efforts (workspace, postedit, person, seconds, keystrokes)
        SELECT d.workspace, s.postedit, s.author, s.seconds, s.keystrokes
        FROM segments s JOIN documents d ON d.id = s.document
        JOIN postedits p ON p.workspace = d.workspace AND p.id = s.postedit"""
    )
    op.create_index("documents_by_project", "documents", ["project"])
    op.create_index("segments_by_source", "segments", ["document", "fingerprint"])
    op.create_index("segments_by_revision", "segments", ["document", "revision"])


def _add_columns() -> None:
    def add(table: str, names: str, type: Any, default: Any = None) -> None:
        for name in names.split():
            column = sa.Column(name, type, nullable=default is None, server_default=default)
            op.add_column(table, column)

    add("postedits", "neighbours reviewer overruled", sa.Text)
    add("documents", "project", sa.Text, "")
    add("documents", "version", sa.Integer, "1")
    add("documents", "revision recut positions", sa.Integer, "0")
    add("segments", "fingerprint", sa.BigInteger, "0")
    add("segments", "neighbours author cause", sa.Text, "")
    add("segments", "rejected exception", sa.Boolean, sa.false())
    add("segments", "comments revision", sa.Integer, "0")
    add("segments", "former_source", sa.Text)


def _create_tables() -> None:
    op.create_table(
        "projects",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("workspace", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("source_lang", sa.Text, nullable=False),
        sa.Column("domain", sa.Text, nullable=False),
        sa.Column("due", sa.Text),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("assignments", sa.JSON, nullable=False),
        sa.Index("projects_by_age", "workspace", "created"),
    )
    op.create_table(
        "history",
        sa.Column("document", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("person", sa.Text, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("before", sa.Text),
        sa.Column("after", sa.Text),
        sa.Column("comment", sa.Text, nullable=False),
        sa.Column("resolved", sa.Boolean, nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.ForeignKeyConstraint(
            ["document", "position"], ["segments.document", "segments.position"], ondelete="CASCADE"
        ),
    )
    op.create_table(
        "efforts",
        sa.Column("workspace", sa.Text, primary_key=True),
        sa.Column("postedit", sa.Text, primary_key=True),
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("keystrokes", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "places",
        sa.Column(
            "document", sa.Text, sa.ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer),
        sa.Column("present_until", sa.DateTime),
    )


def _make_project(store: sa.Connection, id: str, target_lang: str) -> None:
    team = sa.bindparam("team", [{"target_lang": target_lang}], sa.JSON)
    insert = """INSERT INTO projects
        SELECT id, workspace, name, source_lang, domain, NULL, created, :team
        FROM documents WHERE id = :id"""
    store.execute(sa.text(insert).bindparams(team), {"id": id})
    update = """UPDATE documents SET project = id,
        positions = (SELECT COALESCE(MAX(position), 0) + 1 FROM segments WHERE document = :id)
        WHERE id = :id"""
    store.execute(sa.text(update), {"id": id})


def _link_segments(store: sa.Connection, id: str) -> None:
    query = "SELECT position, postedit, source FROM segments WHERE document = :id ORDER BY rank"
    found = store.execute(sa.text(query), {"id": id}).all()
    digests = (hashlib.blake2s(row.source.encode(), digest_size=6).digest() for row in found)
    prints = list(map(int.from_bytes, digests))
    names = ["", *(f"{number:x}" for number in prints), ""]
    rows = [
        {"id": id, "position": row.position, "postedit": row.postedit, "print": number}
        | {"neighbours": f"{before}-{after}" if before or after else ""}
        for row, number, before, after in zip(found, prints, names, names[2:], strict=False)
    ]
    segments = """UPDATE segments SET fingerprint = :print, neighbours = :neighbours
        WHERE document = :id AND position = :position"""
    postedits = """UPDATE postedits SET neighbours = :neighbours
        WHERE workspace = (SELECT workspace FROM documents WHERE id = :id) AND id = :postedit"""
    for update in (segments, postedits) if rows else ():
        store.execute(sa.text(update), rows)
