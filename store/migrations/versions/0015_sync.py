"""What the last sync of a document came to."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("documents", sa.Column("seal", sa.Text))
    op.add_column("documents", sa.Column("sealed", sa.Integer))
