"""The one way in which a segment's text or state changes.

The work is stored first, with its history, and then learned or forgotten. A crash between the two
steps leaves a draft, and the unanswered sender tries again.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from redraft.formats.documents.plural_forms import plural_form
from redraft.server.editor.opening import OpenDocument
from redraft.server.editor.teaching import teach
from redraft.server.schemas import SEGMENT_LIMIT
from redraft.store.documents import Document
from redraft.store.history import Action
from redraft.store.keys import Rights
from redraft.store.rewrites import Change
from redraft.store.saving import Write, save
from redraft.store.segments import Cause, StoredSegment
from redraft.text.errors import InputError

_TEACHING = "confirm", "approve"
_REOPENING = "unconfirm", "reject"
_REVIEWING = "approve", "reject"


def write(
    opened: OpenDocument, writes: Sequence[Write], person: str, like: str | None = None
) -> list[int]:
    """Returns the positions that were left alone, since someone else has changed them meanwhile.

    `like` names a post-edit that all the writes repeat.
    """
    for each in writes:
        _check(opened, each)
    stored = save(opened.service.store.database, opened.document, writes, person)
    teach(opened, [it for it in stored if it.action in _TEACHING], person, like)
    if reopened := [it.segment.postedit for it in stored if it.action in _REOPENING]:
        opened.service.forget("postedit", opened.document.workspace, reopened)
    written = {it.segment.position for it in stored}
    return [it.segment.position for it in writes if it.segment.position not in written]


def rewrite(
    opened: OpenDocument, changes: Iterable[tuple[StoredSegment, Change]], person: str, cause: Cause
) -> list[int]:
    """As `write`, for new targets that leave a finished segment finished.

    It stays approved only if a reviewer changes it, or if it returns to its approved text.
    """
    may_review = opened.caller.rights.include(Rights.REVIEW)

    def keeping(segment: StoredSegment, change: Change) -> Write:
        action: Action = "confirm" if segment.done and change.after.strip() else "save"
        if action == "confirm" and segment.state == "approved" and may_review:
            action = "approve"
        work = replace(segment.work, target=change.after)
        restores = change.review if cause == "undo" else None
        return Write(segment, action, work, segment.work.target, cause, restores=restores)

    return write(opened, [keeping(*pair) for pair in changes], person)


def propagate(opened: OpenDocument, leader: Write, person: str) -> int:
    """Do to a segment's repetitions what was done to it. Counts the texts that this replaces."""
    segment, target = leader.segment, leader.work.target
    if segment.exception or leader.action not in (*_TEACHING, "reject"):
        return 0
    followers: defaultdict[Document, list[Write]] = defaultdict(list)
    for document, other in opened.documents.repetitions(opened.document, segment.source):
        if other.postedit != segment.postedit and _follows(other, leader):
            # Later edits are counted from this text, unless someone has worked there already.
            mt = other.work.mt if other.work.keystrokes else target
            work = replace(other.work, target=target, mt=mt)
            followers[document].append(
                Write(other, leader.action, work, other.work.target, "repetition", leader.comment)
            )
    for document, writes in followers.items():
        write(replace(opened, document=document), writes, person, segment.postedit)
    return sum(it.replaces not in (None, target) for each in followers.values() for it in each)


def _follows(other: StoredSegment, leader: Write) -> bool:
    """A string with another key is another string. Only a reviewer replaces a final text."""
    if other.exception or other.key != leader.segment.key:
        return False
    if plural_form(other.note) != plural_form(leader.segment.note):
        return False
    is_same = other.work.target == leader.work.target
    if leader.action == "reject":
        return is_same and other.done
    if leader.action == "approve":
        return not (is_same and other.state == "approved")
    return other.state not in ("approved", "imported") and not (is_same and other.done)


def _check(opened: OpenDocument, write: Write) -> None:
    """Refuse before anything is stored."""
    target = write.work.target or ""
    if write.action in _REVIEWING:
        opened.caller.require(Rights.REVIEW)
    if write.action in _TEACHING:
        _ = opened.engine
        if not target.strip():
            raise InputError("an empty translation cannot be confirmed")
    if write.action == "reject" and not target:
        raise InputError("the segment has no translation to send back")
    if len(target) > SEGMENT_LIMIT:
        raise InputError(f"a translation may have at most {SEGMENT_LIMIT:,} characters")
