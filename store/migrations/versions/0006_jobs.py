"""The language pair of each event, so that an engine can pass over the others; and long jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("events", sa.Column("pair", sa.Text))
    for table in ("postedits", "terms", "preferences"):
        standing = f"FROM {table} WHERE workspace IS NOT NULL"
        pair = f"SELECT source_lang || ':' || target_lang {standing} AND sequence = events.sequence"
        op.execute(
            f"UPDATE events SET pair = ({pair}) WHERE sequence IN (SELECT sequence {standing})"
        )
    op.create_index("events_by_workspace", "events", ["workspace", "sequence", "pair"])
    op.create_table(
        "jobs",
        *_texts("workspace", "id", "kind", "name", "owner", "state"),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer),
        sa.Column("error", sa.Text),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("updated", sa.DateTime, nullable=False),
        sa.Column("status", sa.Integer),
        sa.Column("headers", sa.JSON),
        sa.Column("body", sa.LargeBinary),
        sa.PrimaryKeyConstraint("workspace", "id"),
    )
