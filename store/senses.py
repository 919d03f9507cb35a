"""Finds the terms that share a source: its senses, and its forbidden targets."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from redraft.store import log, schema
from redraft.store.records import Term
from redraft.store.rows import to_term
from redraft.store.terms import ban_ids, headword

_BATCH = 500  # Values in one IN (...).
_BY_HEADWORD = schema.terms.select().where(
    schema.terms.c.workspace == sa.bindparam("workspace"),
    schema.terms.c.headword.in_(sa.bindparam("headwords", expanding=True)),
)


def find_siblings(connection: sa.Connection, terms: Sequence[Term]) -> list[list[Term]]:
    """For each term, the stored ones that it may repeat, replace or contradict, oldest first."""
    keys = [(term.workspace, headword(term)) for term in terms]
    # A row from before there were senses has no headword, and is found by its id.
    bans = ((term.workspace, id) for term in terms for id in ban_ids(term))
    rows = list(log.rows_at(connection, schema.terms, {*keys, *bans}))
    for workspace in {workspace for workspace, _ in keys}:
        headwords = [word for owner, word in keys if owner == workspace]
        for start in range(0, len(headwords), _BATCH):
            values = {"workspace": workspace, "headwords": headwords[start : start + _BATCH]}
            rows += connection.execute(_BY_HEADWORD, values)
    found: defaultdict[log.Address, list[Term]] = defaultdict(list)
    for _, row in sorted({row.sequence: row for row in rows}.items()):
        term = to_term(row)
        found[term.workspace, headword(term)].append(term)
    return [found[key] for key in keys]
