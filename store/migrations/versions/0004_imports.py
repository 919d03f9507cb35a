"""Imports and what each changed, and what a file says of a pair beside its texts."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Sequence = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("terms", sa.Column("created", sa.DateTime))
    op.add_column("postedits", sa.Column("origin", sa.Text))
    op.add_column("postedits", sa.Column("msgctxt", sa.Text))
    op.add_column("segments", sa.Column("msgctxt", sa.Text))
    op.create_table(
        "imports",
        *_texts("workspace", "id", "name", "state"),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer),
        sa.Column("changes", sa.Integer, nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("workspace", "id"),
    )
    op.create_table(
        "journal",
        sa.Column("sequence", Sequence, primary_key=True, autoincrement=False),
        *_texts("workspace", "import_id", "kind", "id"),
        sa.Column("previous", Sequence),
    )
    op.create_index("journal_by_import", "journal", ["workspace", "import_id", "sequence"])
    op.create_index("journal_by_record", "journal", ["workspace", "id"])
