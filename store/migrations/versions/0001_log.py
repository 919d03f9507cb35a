"""The log of post-edits and terms, API keys, and numbered memories."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Sequence = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _create_pairs(name: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("sequence", Sequence, primary_key=True, autoincrement=False),
        sa.Column("workspace", sa.Text),
        *_texts("id", "source_lang", "target_lang", "source", "target"),
        *columns,
    )
    op.create_index(f"{name}_by_id", name, ["workspace", "id"], unique=True)
    op.create_index(f"{name}_by_age", name, ["workspace", "sequence"])


def upgrade() -> None:
    counter = op.create_table("counter", sa.Column("sequence", Sequence, nullable=False))
    op.bulk_insert(counter, [{"sequence": 0}])
    op.create_table(
        "events",
        sa.Column("sequence", Sequence, primary_key=True, autoincrement=False),
        *_texts("workspace", "kind", "id"),
    )
    _create_pairs("terms")
    _create_pairs(
        "postedits",
        *_texts("document", "translator", "domain"),
        sa.Column("mt", sa.Text),
        sa.Column("draft", sa.Text),
        sa.Column("seconds", sa.Double),
        sa.Column("keystrokes", sa.Integer),
        sa.Column("rating", sa.Integer),
        sa.Column("created", sa.DateTime, nullable=False),
    )
    op.create_table(
        "derived",
        sa.Column("sequence", Sequence, sa.ForeignKey("postedits.sequence")),
        *_texts("model", "data"),
        sa.PrimaryKeyConstraint("sequence", "model"),
    )
    op.create_table(
        "keys",
        *_texts("id", "digest", "workspace", "rights", "name"),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("revoked", sa.DateTime),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "memories",
        *_texts("workspace"),
        sa.Column("id", Sequence, autoincrement=False),
        *_texts("name", "description"),
        sa.Column("external_id", sa.Text),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("deleted", sa.DateTime),
        sa.PrimaryKeyConstraint("workspace", "id"),
    )
    op.create_table(
        "memory_terms",
        *_texts("workspace", "term"),
        sa.Column("memory", Sequence, nullable=False),
        sa.PrimaryKeyConstraint("workspace", "term"),
    )
