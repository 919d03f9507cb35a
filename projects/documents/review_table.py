"""Sending a document to a reviewer as a Word table, and taking that back as their review.

A row's code names its segment, and holds fingerprints of the source and of the translation that
went out. So nothing is stored meanwhile, and a reviewer's change is told from a colleague's.
"""

import hashlib
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from redraft.formats.documents.agency import review_table as table
from redraft.formats.documents.agency.review_table import Comment, ReviewedRow
from redraft.formats.file import File
from redraft.projects.actor import OpenDocument
from redraft.projects.documents.delivery import Delivered, split_name
from redraft.projects.segments import history
from redraft.projects.segments.repetitions import followers
from redraft.projects.segments.write import Write
from redraft.projects.segments.writing import perform
from redraft.store.history import Action
from redraft.store.records import NAME_LIMIT, SEGMENT_LIMIT
from redraft.store.segments import StoredSegment, in_batches
from redraft.text.pacing import checkpoint

_DISPUTES = {
    "overtaken": "The translation has changed since the table was made, in which it now reads: {}",
    "marks": "The table has this translation, but not all its formatting marks: {}",
    "emptied": "The translation was deleted in the table.",
}


@dataclass
class Review:
    corrected: int = 0
    disputed: int = 0  # Corrections that became comments, since they could not be made as they are.
    comments: int = 0
    approved: int = 0  # Besides those corrected.
    lost: list[str] = field(default_factory=list)  # What was said of segments that are gone.


class _Verdict(NamedTuple):
    segment: StoredSegment
    correction: str | None
    editor: str
    comments: list[Comment]
    is_disputed: bool
    may_approve: bool  # Whether the reviewer has seen its present text, and let it pass.


def review_table(opened: OpenDocument) -> Delivered:
    document = opened.document
    rows = (
        table.Row(
            f"{_name(opened, it)}-{_digest(_shown(it))}", table.with_marks(it.source), _shown(it)
        )
        for it in opened.segments()
    )
    name = f"{split_name(document.name)[0]}.{document.target_lang}.review.docx"
    return Delivered(
        name, table.write_table(document.name, opened.languages, rows), table.MEDIA_TYPE
    )


def take_review(opened: OpenDocument, file: File, *, approve: bool, preview: bool) -> Review:
    """Make the table's corrections and add its comments. Sending it twice does no harm.

    Corrections are approved, or only confirmed if the sender is no reviewer. With `approve`, so are
    the finished segments that got neither. With `preview`, nothing is stored.
    """
    if approve:
        opened.actor.require_reviewer()
    segments = {_name(opened, it): it for it in opened.segments()}
    review, verdicts = Review(), {}
    for row in table.read_table(file):
        name, _, sent = row.code.rpartition("-")
        if len(row.target) > SEGMENT_LIMIT or any(
            len(it.text) > SEGMENT_LIMIT for it in row.comments
        ):
            raise file.error(f"a cell or a comment has over {SEGMENT_LIMIT:,} characters")
        if name in verdicts:
            raise file.error(f"the row #{row.code} comes twice: delete one")
        if name in segments:
            verdicts[name] = _judge(segments[name], row, sent)
        else:
            review.lost += [row.target] * (_digest(row.target) != sent)
            review.lost += [it.text for it in row.comments]
    if not verdicts:
        raise file.error("was made from another document, or from another version of this one")
    corrected = [it for it in verdicts.values() if it.correction]
    passed = [it for it in verdicts.values() if approve and it.may_approve]
    comments = _new_comments(opened, list(verdicts.values()))
    review.corrected, review.approved = len(corrected), len(passed)
    review.disputed = sum(it.is_disputed for it in verdicts.values())
    review.comments = len(comments)
    if not preview:
        _write(opened, [*passed, *corrected], spared=corrected)
        for position, author, text in comments:
            history.comment(opened.by(author), position, text)
    return review


def _judge(segment: StoredSegment, row: ReviewedRow, sent: str) -> _Verdict:
    present, typed = _shown(segment), row.target.strip()
    is_current = _digest(present) == sent
    if _digest(typed) in (sent, _digest(present)):
        has_passed = _digest(typed) == _digest(present) and not row.comments
        waits = segment.state in ("confirmed", "imported", "unread")
        return _Verdict(segment, None, "", row.comments, False, has_passed and waits)
    allowed = (
        table.marks_in(it) for it in (present or None, table.with_marks(segment.source)) if it
    )
    if not is_current or not typed or table.marks_in(typed) not in allowed:
        dispute = "emptied" if not typed else "marks" if is_current else "overtaken"
        comments = [Comment(row.editor, _DISPUTES[dispute].format(typed)), *row.comments]
        return _Verdict(segment, None, "", comments, True, False)
    # No one sees the spaces at a cell's ends, so they stay as they were.
    old = segment.work.target or segment.source
    text = old.replace(old.strip(), table.with_tags(typed, segment.source, old), 1)
    return _Verdict(segment, text, row.editor, row.comments, False, False)


def _write(opened: OpenDocument, verdicts: list[_Verdict], spared: list[_Verdict]) -> None:
    """Repetitions follow a correction, unless they have one of their own."""
    action: Action = "approve" if opened.actor.may_review else "confirm"
    own = {it.segment.postedit for it in spared}

    def plan(by: OpenDocument, some: dict[int, _Verdict]) -> list[Write]:
        writes = [
            Write(by, it, action, replace(it.work, target=verdict.correction or it.work.target))
            for it in by.at(some)
            if (verdict := some[it.position]).segment.work.target == it.work.target
        ]
        return [*writes, *followers([it for it in writes if it.changes_text], own)]

    # Corrections go first: a repetition that they fill is then no longer approved as it was.
    for editor, corrects in sorted(
        {(it.editor, not it.correction) for it in verdicts}, key=lambda it: it[::-1]
    ):
        by = opened.by(_person(editor))
        theirs = {
            it.segment.position: it
            for it in verdicts
            if (it.editor, not it.correction) == (editor, corrects)
        }
        for positions in in_batches(list(theirs)):
            checkpoint()
            perform(by.actor, partial(plan, by, {at: theirs[at] for at in positions}))


def _new_comments(opened: OpenDocument, verdicts: list[_Verdict]) -> list[tuple[int, str, str]]:
    """Position, author and text. One that is stored under the sender's name says whose it is."""
    positions = [it.segment.position for it in verdicts if it.comments]
    known, found = history.history_of(opened).entries(positions), []
    for verdict in verdicts:
        for author, text in verdict.comments:
            position, author = verdict.segment.position, _person(author)
            text = f"{author}: {text}" if author and opened.actor.name not in ("", author) else text
            if all(entry.comment != text for entry in known[position]):
                found.append((position, author, text))
    return found


def _person(author: str) -> str:
    return " ".join(author.split())[:NAME_LIMIT]


def _shown(segment: StoredSegment) -> str:
    return table.with_marks(segment.work.target or "")


def _name(opened: OpenDocument, segment: StoredSegment) -> str:
    return f"{segment.position}-{_digest(opened.document.id + segment.source)}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()[:8]
