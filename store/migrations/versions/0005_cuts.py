"""A document's format and where each segment lies in it; and files that wait to be downloaded.

Until now all but XLIFF and PO was plain text, and such a document stays so. Its sources follow
each other in the text, which gives their places without cutting it again.
"""

import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import PurePath

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("documents", sa.Column("format", sa.Text, nullable=False, server_default=""))
    op.add_column("segments", sa.Column("rank", sa.Integer, nullable=False, server_default="0"))
    op.add_column("segments", sa.Column("place", sa.Text))
    op.add_column("segments", sa.Column("looks", sa.JSON))
    op.create_table(
        "downloads",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("media_type", sa.Text, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
    )
    documents = sa.table("documents", *map(sa.column, ("id", "name", "format", "original")))
    segments = sa.table(
        "segments", *map(sa.column, ("document", "position", "rank", "source", "place"))
    )
    store = op.get_bind()
    store.execute(segments.update().values(rank=segments.c.position))
    for id, name in store.execute(sa.select(documents.c.id, documents.c.name)).all():
        format = _format(name)
        store.execute(documents.update().filter_by(id=id).values(format=format))
        if format != "plain text":
            continue
        data = bytes(store.execute(sa.select(documents.c.original).filter_by(id=id)).scalar_one())
        data = gzip.decompress(data) if name.lower().endswith(".gz") else data
        query = sa.select(segments.c.source).filter_by(document=id).order_by(segments.c.position)
        places = _places(data.decode(json.detect_encoding(data)), store.scalars(query).all())
        update = segments.update().filter_by(document=id, position=sa.bindparam("at"))
        rows = [{"at": position, "found": place} for position, place in enumerate(places)]
        store.execute(update.values(place=sa.bindparam("found")), rows)


def _format(name: str) -> str:
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    if suffix.endswith(("xlf", "xliff", ".tmx", ".tbx", ".xml")):
        return "XLIFF"
    return "PO" if suffix in (".po", ".pot") else "plain text"


def _places(text: str, sources: Sequence[str]) -> Iterator[str]:
    end = 0
    for source in sources:
        start = text.index(source, end)
        end = start + len(source)
        yield f"text:{start}-{end}"
