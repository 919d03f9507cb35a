"""A post-edit's plural form."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("postedits", sa.Column("plural_form", sa.Text))
