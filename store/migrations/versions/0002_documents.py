"""The editor's documents and their segments."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "documents",
        sa.Column("id", sa.Text, primary_key=True),
        *_texts("workspace", "name", "source_lang", "target_lang", "domain"),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("original", sa.LargeBinary, nullable=False),
    )
    op.create_index("documents_by_age", "documents", ["workspace", "created"])
    op.create_table(
        "segments",
        sa.Column(
            "document", sa.Text, sa.ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        *_texts("postedit", "source", "note"),
        sa.Column("imported", sa.Text),
        sa.Column("target", sa.Text),
        sa.Column("mt", sa.Text),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("keystrokes", sa.Integer, nullable=False),
        sa.Column("rating", sa.Integer),
    )
