"""Workspaces that read another's memory."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "shares",
        sa.Column("workspace", sa.Text, primary_key=True),
        sa.Column("reader", sa.Text, primary_key=True),
        sa.Column("created", sa.DateTime, nullable=False),
    )
    op.create_index("shares_by_reader", "shares", ["reader"])
