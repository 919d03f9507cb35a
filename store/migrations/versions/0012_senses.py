"""A term's sense, domain, synonyms and grammar, and whether it is enforced."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("terms", sa.Column("domain", sa.Text))
    op.add_column("terms", sa.Column("sense", sa.Integer))
    op.add_column("terms", sa.Column("synonyms", sa.JSON))
    op.add_column("terms", sa.Column("gender", sa.Text))
    op.add_column("terms", sa.Column("part_of_speech", sa.Text))
    op.add_column("terms", sa.Column("enforced", sa.Boolean))
    op.add_column("terms", sa.Column("headword", sa.Text))
    op.create_index("terms_by_headword", "terms", ["workspace", "headword"])
