"""Who sent an import, and for which languages."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    for name in ("sender", "source_lang", "target_lang"):
        op.add_column("imports", sa.Column(name, sa.Text, nullable=False, server_default=""))
