"""What a term base says of a term, and a workspace's preferences."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Sequence = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    # The old rows are not rewritten, which would leave copies of their text in SQLite's pages.
    for name in ("forbidden", "untranslatable"):
        op.add_column("terms", sa.Column(name, sa.Boolean))
    op.add_column("terms", sa.Column("variants", sa.JSON))
    op.add_column("terms", sa.Column("note", sa.Text))
    op.add_column("terms", sa.Column("match_case", sa.Boolean))

    texts = "id", "source_lang", "target_lang", "name", "value"
    op.create_table(
        "preferences",
        sa.Column("sequence", Sequence, primary_key=True, autoincrement=False),
        sa.Column("workspace", sa.Text),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
    )
    op.create_index("preferences_by_id", "preferences", ["workspace", "id"], unique=True)
