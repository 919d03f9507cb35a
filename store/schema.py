"""The tables as they are today. A change here needs a new file in `migrations/versions/`."""

from datetime import UTC, datetime

import sqlalchemy as sa

from redraft.store.records import check_text


class Text(sa.TypeDecorator[str]):
    """Refuses, in values and in queries, what only one of the two databases would take."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and check_text(value)


class Timestamp(sa.TypeDecorator[datetime]):
    """Stored in UTC, since SQLite keeps no time zone. A time without a zone is taken as UTC."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value and value.tzinfo else value

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and datetime.combine(value, value.time(), UTC)  # `replace` is far slower.


# On SQLite only INTEGER makes a key the row id, and it has 64 bits there.
Sequence = sa.BigInteger().with_variant(sa.Integer, "sqlite")

metadata = sa.MetaData()

# One row. Writers lock it until they commit, so that sequence order is commit order.
counter = sa.Table("counter", metadata, sa.Column("sequence", Sequence, nullable=False))

# Free of segment text and of files' names. A record's row has the sequence of its latest event.
events = sa.Table(
    "events",
    metadata,
    sa.Column("sequence", Sequence, primary_key=True, autoincrement=False),
    sa.Column("workspace", Text, nullable=False),
    sa.Column("kind", Text, nullable=False),
    sa.Column("id", Text, nullable=False),  # As `log.event_id` gives it.
    sa.Column("pair", Text),  # As in `en:de`. NULL if engines of any pair may be concerned.
    sa.Index("events_by_workspace", "workspace", "sequence", "pair"),
)


def _pairs(name: str, *columns: sa.schema.SchemaItem) -> sa.Table:
    return sa.Table(
        name,
        metadata,
        sa.Column("sequence", Sequence, primary_key=True, autoincrement=False),
        sa.Column("workspace", Text),  # NULL once the record is forgotten or replaced.
        sa.Column("id", Text, nullable=False),
        sa.Column("source_lang", Text, nullable=False),
        sa.Column("target_lang", Text, nullable=False),
        sa.Column("source", Text, nullable=False),
        sa.Column("target", Text, nullable=False),
        *columns,
        sa.Index(f"{name}_by_id", "workspace", "id", unique=True),
        sa.Index(f"{name}_by_age", "workspace", "sequence"),
    )


# The terms of schema 0002 have NULL in these columns, which is read as the default.
terms = _pairs(
    "terms",
    sa.Column("forbidden", sa.Boolean),
    sa.Column("untranslatable", sa.Boolean),
    sa.Column("variants", sa.JSON),
    sa.Column("note", Text),
    sa.Column("match_case", sa.Boolean),
    sa.Column("created", Timestamp),
    sa.Column("domain", Text),
    sa.Column("sense", sa.Integer),
    sa.Column("synonyms", sa.JSON),
    sa.Column("gender", Text),
    sa.Column("part_of_speech", Text),
    sa.Column("enforced", sa.Boolean),
    sa.Column("headword", Text),  # What the senses of a source share: see `store.terms`.
    sa.Index("terms_by_headword", "workspace", "headword"),
)

postedits = _pairs(
    "postedits",
    sa.Column("document", Text, nullable=False),
    sa.Column("translator", Text, nullable=False),
    sa.Column("domain", Text, nullable=False),
    sa.Column("mt", Text),
    sa.Column("draft", Text),
    sa.Column("seconds", sa.Double),
    sa.Column("keystrokes", sa.Integer),
    sa.Column("rating", sa.Integer),
    sa.Column("created", Timestamp, nullable=False),
    sa.Column("origin", Text),
    sa.Column("msgctxt", Text),
    sa.Column("neighbours", Text),
    sa.Column("reviewer", Text),
    sa.Column("overruled", Text),
    sa.Column("plural_form", Text),
)

preferences = sa.Table(
    "preferences",
    metadata,
    sa.Column("sequence", Sequence, primary_key=True, autoincrement=False),
    sa.Column("workspace", Text),  # NULL once it is unset or replaced.
    sa.Column("id", Text, nullable=False),
    sa.Column("source_lang", Text, nullable=False),
    sa.Column("target_lang", Text, nullable=False),
    sa.Column("name", Text, nullable=False),
    sa.Column("value", Text, nullable=False),
    sa.Index("preferences_by_id", "workspace", "id", unique=True),
)

# What one model made of one post-edit (tokens, links, weight step), as JSON.
derived = sa.Table(
    "derived",
    metadata,
    sa.Column("sequence", sa.ForeignKey(postedits.c.sequence), primary_key=True),
    sa.Column("model", Text, primary_key=True),
    sa.Column("data", Text, nullable=False),
)

imports = sa.Table(
    "imports",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("id", Text, primary_key=True),
    sa.Column("name", Text, nullable=False),
    sa.Column("state", Text, nullable=False),
    sa.Column("done", sa.Integer, nullable=False),
    sa.Column("total", sa.Integer),
    sa.Column("changes", sa.Integer, nullable=False),
    sa.Column("created", Timestamp, nullable=False),
    sa.Column("sender", Text, nullable=False, server_default=""),
    sa.Column("source_lang", Text, nullable=False, server_default=""),
    sa.Column("target_lang", Text, nullable=False, server_default=""),
)

# The events of imports that can still be undone. `previous` is the row that one replaced, if any.
journal = sa.Table(
    "journal",
    metadata,
    sa.Column("sequence", Sequence, primary_key=True, autoincrement=False),
    sa.Column("workspace", Text, nullable=False),
    sa.Column("import_id", Text, nullable=False),
    sa.Column("kind", Text, nullable=False),
    sa.Column("id", Text, nullable=False),
    sa.Column("previous", Sequence),
    sa.Index("journal_by_import", "workspace", "import_id", "sequence"),
    sa.Index("journal_by_record", "workspace", "id"),
)

keys = sa.Table(
    "keys",
    metadata,
    sa.Column("id", Text, primary_key=True),
    sa.Column("digest", Text, nullable=False),
    sa.Column("workspace", Text, nullable=False),
    sa.Column("rights", Text, nullable=False),
    sa.Column("name", Text, nullable=False),
    sa.Column("created", Timestamp, nullable=False),
    sa.Column("revoked", Timestamp),
)

# Numbers for domains, since some CAT tools address a translation memory by number.
memories = sa.Table(
    "memories",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("id", Sequence, primary_key=True, autoincrement=False),
    sa.Column("name", Text, nullable=False),
    sa.Column("description", Text, nullable=False),
    sa.Column("external_id", Text),
    sa.Column("created", Timestamp, nullable=False),
    sa.Column("deleted", Timestamp),
)

# The memory that a term last came through, with which it goes.
memory_terms = sa.Table(
    "memory_terms",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("term", Text, primary_key=True),
    sa.Column("memory", Sequence, nullable=False),
)

word_lists = sa.Table(
    "word_lists",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("id", Text, primary_key=True),
    sa.Column("name", Text, nullable=False),
    sa.Column("created", Timestamp, nullable=False),
    sa.Column("dictionaries", sa.JSON, nullable=False),
)

usage = sa.Table(
    "usage",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("month", Text, primary_key=True),
    sa.Column("characters", sa.BigInteger, nullable=False),
)

projects = sa.Table(
    "projects",
    metadata,
    sa.Column("id", Text, primary_key=True),
    sa.Column("workspace", Text, nullable=False),
    sa.Column("name", Text, nullable=False),
    sa.Column("source_lang", Text, nullable=False),
    sa.Column("domain", Text, nullable=False),
    sa.Column("due", Text),  # A day, as in 2027-03-31.
    sa.Column("created", Timestamp, nullable=False),
    sa.Column("assignments", sa.JSON, nullable=False),
    # The ids of its deleted documents, whose post-edits are still its own work.
    sa.Column("former_documents", sa.JSON(none_as_null=True)),
    sa.Index("projects_by_age", "workspace", "created"),
)

# An agency's package as it came, for as long as the project has a document of it.
packages = sa.Table(
    "packages",
    metadata,
    sa.Column("project", Text, primary_key=True),
    sa.Column("name", Text, primary_key=True),
    sa.Column("workspace", Text, nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

# The editor's documents. `original` is the file as it came, into which a download is written.
# One that is still being added, or is being deleted, has an empty workspace: see `staging.py`.
documents = sa.Table(
    "documents",
    metadata,
    sa.Column("id", Text, primary_key=True),
    sa.Column("workspace", Text, nullable=False),
    sa.Column("name", Text, nullable=False),
    sa.Column("source_lang", Text, nullable=False),
    sa.Column("target_lang", Text, nullable=False),
    sa.Column("domain", Text, nullable=False),
    sa.Column("created", Timestamp, nullable=False),
    sa.Column("original", sa.LargeBinary, nullable=False),
    sa.Column("format", Text, nullable=False, server_default=""),  # As which it was read.
    sa.Column("project", Text, nullable=False, server_default=""),
    sa.Column("version", sa.Integer, nullable=False, server_default="1"),
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
    # The revision at which it last gained or lost segments.
    sa.Column("recut", sa.Integer, nullable=False, server_default="0"),
    sa.Column("positions", sa.Integer, nullable=False, server_default="0"),  # How many it has used.
    # The revision at which a finding was last dismissed or restored in its workspace.
    sa.Column("rechecked", sa.Integer, nullable=False, server_default="0"),
    sa.Column("package", Text, nullable=False, server_default=""),
    sa.Column("part", Text, nullable=False, server_default=""),
    # If it mirrors a repository's file: what its last sync came to, and at which revision.
    sa.Column("seal", Text),
    sa.Column("sealed", sa.Integer),
    sa.Index("documents_by_age", "workspace", "created"),
    sa.Index("documents_by_project", "project"),
)

# No column says "confirmed": a segment is so while its post-edit exists and has the same target.
segments = sa.Table(
    "segments",
    metadata,
    sa.Column("document", sa.ForeignKey(documents.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("postedit", Text, nullable=False),  # The id under which it is learned.
    sa.Column("source", Text, nullable=False),
    sa.Column("note", Text, nullable=False),
    sa.Column("imported", Text),  # The target, if it is final in the file or was confirmed unread.
    sa.Column("target", Text),  # Null until there is one.
    sa.Column("mt", Text),
    sa.Column("seconds", sa.Double, nullable=False),
    sa.Column("keystrokes", sa.Integer, nullable=False),
    sa.Column("rating", sa.Integer),
    sa.Column("msgctxt", Text),
    # Reading order. A position never changes or comes again, so it names a segment through splits.
    sa.Column("rank", sa.Integer, nullable=False, server_default="0"),
    sa.Column("place", Text),  # Its id in a monolingual file, which says how that was cut.
    sa.Column("looks", sa.JSON(none_as_null=True)),
    sa.Column("fingerprint", sa.BigInteger, nullable=False, server_default="0"),  # Of the source.
    sa.Column("neighbours", Text, nullable=False, server_default=""),
    sa.Column("author", Text, nullable=False, server_default=""),
    sa.Column("cause", Text, nullable=False, server_default=""),
    sa.Column("rejected", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("exception", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("comments", sa.Integer, nullable=False, server_default="0"),
    # The document's revision when this row was last written.
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
    sa.Column("former_source", Text),
    # Whether the file had its target as final. Unlike `imported`, no edit changes it.
    sa.Column("was_final", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("expected", sa.Double),  # The edit rate of its latest pre-translation.
    sa.Index("segments_by_source", "document", "fingerprint"),
    sa.Index("segments_by_revision", "document", "revision"),
)

history = sa.Table(
    "history",
    metadata,
    sa.Column("document", Text, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("person", Text, nullable=False),
    sa.Column("action", Text, nullable=False),
    sa.Column("cause", Text, nullable=False),
    sa.Column("before", Text),
    sa.Column("after", Text),
    sa.Column("comment", Text, nullable=False),
    sa.Column("resolved", sa.Boolean, nullable=False),
    sa.Column("created", Timestamp, nullable=False),
    # While it can be undone: the rewrite that it is part of, and the segment's state before it.
    sa.Column("rewrite", Text),
    sa.Column("former", sa.JSON(none_as_null=True)),
    sa.Index("history_by_rewrite", "rewrite"),
    sa.ForeignKeyConstraint(
        ["document", "position"], [segments.c.document, segments.c.position], ondelete="CASCADE"
    ),
)

# Each person's share of the work on a segment. `store.effort.Share` explains the columns.
efforts = sa.Table(
    "efforts",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("postedit", Text, primary_key=True),
    sa.Column("person", Text, primary_key=True),
    sa.Column("seconds", sa.Double, nullable=False),
    sa.Column("keystrokes", sa.BigInteger, nullable=False),
    sa.Column("document", Text, nullable=False, server_default=""),
    sa.Column("rating", sa.Integer),
    sa.Column("words", sa.Integer),
    sa.Column("edits", sa.Integer),
    sa.Column("length", sa.Integer),
    sa.Column("review_edits", sa.Integer),
    sa.Column("review_length", sa.Integer),
    sa.Column("finished", Timestamp),
    sa.Index("efforts_by_age", "workspace", "finished"),
)

places = sa.Table(
    "places",
    metadata,
    sa.Column("document", sa.ForeignKey(documents.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("person", Text, primary_key=True),
    sa.Column("position", sa.Integer),
    sa.Column("present_until", Timestamp),
)

# Findings of the quality checks that are not to be shown again.
dismissals = sa.Table(
    "dismissals",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("finding", Text, primary_key=True),
    sa.Column("created", Timestamp, nullable=False),
)

# A change to many segments of one project. The entries in their histories say what it did.
rewrites = sa.Table(
    "rewrites",
    metadata,
    sa.Column("id", Text, primary_key=True),
    sa.Column("project", sa.ForeignKey(projects.c.id, ondelete="CASCADE"), nullable=False),
    sa.Column("summary", Text, nullable=False),
    sa.Column("person", Text, nullable=False),
    sa.Column("created", Timestamp, nullable=False),
)

# Translated files, for the short time until they are fetched.
downloads = sa.Table(
    "downloads",
    metadata,
    sa.Column("id", Text, primary_key=True),
    sa.Column("media_type", Text, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
    sa.Column("created", Timestamp, nullable=False),
)

# Long jobs, so that any process can show or cancel one that another runs. They soon expire.
jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("id", Text, primary_key=True),
    sa.Column("kind", Text, nullable=False),
    sa.Column("name", Text, nullable=False),
    sa.Column("owner", Text, nullable=False),  # The id of the key that began it, if any.
    sa.Column("state", Text, nullable=False),
    sa.Column("done", sa.Integer, nullable=False),
    sa.Column("total", sa.Integer),
    sa.Column("error", Text),
    sa.Column("created", Timestamp, nullable=False),
    sa.Column("updated", Timestamp, nullable=False),
    # The answer, if the job's client did not wait for it.
    sa.Column("status", sa.Integer),
    sa.Column("headers", sa.JSON(none_as_null=True)),
    sa.Column("body", sa.LargeBinary),
    sa.Column("seconds_left", sa.Double),  # When it was last updated.
)

# `reader` gets the post-edits and terms of `workspace`, below its own.
shares = sa.Table(
    "shares",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("reader", Text, primary_key=True),
    sa.Column("created", Timestamp, nullable=False),
    sa.Index("shares_by_reader", "reader"),
)

# The language pairs that managers have added, beside those that the server is started with.
pairs = sa.Table(
    "pairs",
    metadata,
    sa.Column("workspace", Text, primary_key=True),
    sa.Column("source_lang", Text, primary_key=True),
    sa.Column("target_lang", Text, primary_key=True),
    sa.Column("created", Timestamp, nullable=False),
)
