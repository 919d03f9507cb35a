"""The language pairs that managers add."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "pairs",
        sa.Column("workspace", sa.Text, primary_key=True),
        sa.Column("source_lang", sa.Text, primary_key=True),
        sa.Column("target_lang", sa.Text, primary_key=True),
        sa.Column("created", sa.DateTime, nullable=False),
    )
