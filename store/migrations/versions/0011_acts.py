"""Undo from the history, each person's credit, and no file's name where it outlives the file."""

import hashlib
import re
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_SEGMENT_ID = re.compile(r"(.+-[0-9a-f]{12})\.(\d+)", re.DOTALL)


def upgrade() -> None:
    _add_columns()
    op.execute("UPDATE segments SET was_final = (imported IS NOT NULL)")
    _place_efforts()
    _move_rewrites(op.get_bind())
    _drop_names(op.get_bind())
    # A pair that one workspace had added was served to all. Now each has its own list.
    op.execute(
        """INSERT INTO pairs (workspace, source_lang, target_lang, created)
        SELECT w.workspace, p.source_lang, p.target_lang, MIN(p.created) FROM pairs p, (
            SELECT workspace FROM events UNION SELECT workspace FROM projects
            UNION SELECT workspace FROM keys UNION SELECT workspace FROM pairs
        ) w WHERE true GROUP BY w.workspace, p.source_lang, p.target_lang
        ON CONFLICT DO NOTHING"""
    )


def _add_columns() -> None:
    def add(table: str, names: str, type: Any, default: Any = None) -> None:
        for name in names.split():
            column = sa.Column(name, type, nullable=default is None, server_default=default)
            op.add_column(table, column)

    add("projects", "former_documents", sa.JSON)
    add("documents", "rechecked", sa.Integer, "0")
    add("segments", "was_final", sa.Boolean, sa.false())
    add("history", "rewrite", sa.Text)
    add("history", "former", sa.JSON)
    add("efforts", "document", sa.Text, "")
    add("efforts", "rating words edits length review_edits review_length", sa.Integer)
    add("efforts", "finished", sa.DateTime)
    op.create_index("history_by_rewrite", "history", ["rewrite"])
    op.create_index("efforts_by_age", "efforts", ["workspace", "finished"])


def _place_efforts() -> None:
    """The first release kept no shares. What was spent on its drafts goes to their authors."""
    work = "FROM segments s JOIN documents d ON d.id = s.document"
    shared = "FROM efforts e WHERE e.workspace = d.workspace AND e.postedit = s.postedit"
    op.execute(
        f"""INSERT INTO efforts (workspace, postedit, person, seconds, keystrokes, document)
        SELECT d.workspace, s.postedit, s.author,
            s.seconds - (SELECT COALESCE(SUM(e.seconds), 0) {shared}),
            s.keystrokes - (SELECT COALESCE(SUM(e.keystrokes), 0) {shared}), s.document
        {work} WHERE s.seconds > (SELECT COALESCE(SUM(e.seconds), 0) {shared}) + 0.001
        ON CONFLICT (workspace, postedit, person) DO UPDATE
        SET seconds = efforts.seconds + excluded.seconds,
            keystrokes = efforts.keystrokes + excluded.keystrokes"""
    )
    # A segment's post-edit is named for its document, and then its number.
    op.execute("UPDATE efforts SET document = RTRIM(RTRIM(postedit, '0123456789'), '.')")


def _move_rewrites(store: sa.Connection) -> None:
    """Each change goes onto the entry that it made in its segment's history."""
    query = sa.text("SELECT r.*, d.project FROM rewrites r JOIN documents d ON d.id = r.document")
    old = store.execute(query.columns(changes=sa.JSON, created=sa.DateTime)).all()
    op.drop_table("rewrites")
    project = sa.ForeignKey("projects.id", ondelete="CASCADE")
    rewrites = op.create_table(
        "rewrites",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("project", sa.Text, project, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("person", sa.Text, nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
    )
    parts: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for row in sorted(old, key=lambda it: it.created, reverse=True):
        if not (id := parts[row.id].get(row.project)):
            id = parts[row.id][row.project] = f"{row.id}-{len(parts[row.id])}"
            header = {name: getattr(row, name) for name in rewrites.c.keys()}  # noqa: SIM118
            store.execute(rewrites.insert(), header | {"id": id})
        for change in row.changes:
            _mark_entry(store, id, row.document, *change)


def _mark_entry(
    store: sa.Connection,
    rewrite: str,
    document: str,
    position: int,
    before: str,
    after: str,
    review: list[str | None] | None = None,
) -> None:
    at = {"document": document, "position": position}
    query = """SELECT h.number, h.action, s.imported, s.rejected, s.mt, p.translator
        FROM history h JOIN segments s ON s.document = h.document AND s.position = h.position
        JOIN documents d ON d.id = s.document
        LEFT JOIN postedits p ON p.workspace = d.workspace AND p.id = s.postedit
        WHERE h.document = :document AND h.position = :position AND h.rewrite IS NULL
        AND h.cause IN ('replace', 'term') AND h."before" = :before AND h."after" = :after
        ORDER BY h.number DESC"""
    if entry := store.execute(sa.text(query), at | {"before": before, "after": after}).first():
        was_learned = entry.action != "save" and (review or before != entry.imported)
        author = entry.translator or ""
        former = {"imported": entry.imported, "rejected": bool(entry.rejected), "author": author}
        former |= {
            "cause": "",
            "learned": [author, *(review or [None, None])] if was_learned else None,
        }
        update = sa.text(
            """UPDATE history SET rewrite = :rewrite, former = :former
            WHERE document = :document AND position = :position AND number = :number"""
        ).bindparams(sa.bindparam("former", former, sa.JSON))
        store.execute(update, at | {"rewrite": rewrite, "number": entry.number})


def _drop_names(store: sa.Connection) -> None:
    query = sa.text("SELECT sequence, id FROM events WHERE id LIKE '%-____________.%'")
    found = ((row.sequence, _SEGMENT_ID.fullmatch(row.id)) for row in store.execute(query).all())
    rows = [
        {"at": at, "id": f"~{hashlib.blake2s(id[1].encode(), digest_size=8).hexdigest()}.{id[2]}"}
        for at, id in found
        if id
    ]
    if rows:
        store.execute(sa.text("UPDATE events SET id = :id WHERE sequence = :at"), rows)
    op.execute(
        """DELETE FROM efforts WHERE document NOT IN (SELECT id FROM documents) AND NOT EXISTS
        (SELECT 1 FROM postedits p
        WHERE p.workspace = efforts.workspace AND p.id = efforts.postedit)"""
    )
    op.execute(
        """UPDATE imports SET name = '', state = 'undone' WHERE state != 'running' AND NOT EXISTS
        (SELECT 1 FROM journal j
        WHERE j.workspace = imports.workspace AND j.import_id = imports.id)"""
    )
