"""Which of a string's two translations holds: the repository's, or the project's.

A person's text beats a machine's. Of two people's texts the later holds, if it was written with
the other in sight. Otherwise they conflict, and each stays where it is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from redraft.formats.documents.updating.catalog import String
from redraft.formats.documents.updating.records import digest_of
from redraft.store.history import Entry
from redraft.store.segments import StoredSegment

GIT = "git"  # The author of what a project gets from the repository.

_QUOTES = str.maketrans("‘’", "''")


class Step(Enum):
    KEEP = auto()
    TRANSLATE = auto()
    PUSH = auto()  # From the file to the project.
    PULL = auto()
    CONFLICT = auto()


@dataclass(frozen=True, slots=True)
class InFile:
    """What a string's translation is worth, by the file and the lock."""

    text: str | None  # None if it has none for its present source.
    is_read: bool = False  # A person has written or read it.
    is_edited: bool = False  # Since the last sync.

    @classmethod
    def of(cls, string: String, segment: StoredSegment | None, spelled: str | None) -> Self:
        """`spelled` is the segment's target as it would read once it is in the file."""
        text, record = string.text, string.record
        if text is None:
            return cls(None)
        is_current = bool(record and record.source == string.source_digest)
        if record and record.target == string.digest:
            if not is_current or record.state not in ("reviewed", "machine"):
                return cls(None)
            return cls(text, record.state == "reviewed" or bool(string.is_confirmed))
        if segment and text == spelled and is_machine(segment) and not string.is_confirmed:
            return cls(text)  # A sync wrote it, and was stopped before it wrote the lock.
        # Tools that update a catalogue put in guesses of their own, and mark them so.
        is_read = is_current or string.is_confirmed is not False
        return cls(text, is_read, is_edited=is_read and record is not None)


def is_reviewed(segment: StoredSegment) -> bool:
    """Whether a person stands behind its text. A good score is not enough."""
    return segment.state in ("imported", "confirmed", "approved")


def is_machine(segment: StoredSegment) -> bool:
    """Whether it holds a draft of its present source that no one has changed."""
    work = segment.work
    return (
        bool(work.target)
        and work.target == work.mt
        and not (is_reviewed(segment) or segment.is_outdated)
    )


def is_typed(segment: StoredSegment) -> bool:
    """Whether a person has written its text in the project, finished or not."""
    is_empty = segment.is_outdated or not (segment.work.target or "").strip()
    return not (is_empty or is_machine(segment) or segment.author == GIT)


def choose(
    string: String,
    ours: InFile,
    segment: StoredSegment | None,
    spelled: str | None,
    history: Callable[[], Sequence[Entry]],
) -> Step:
    if ours.text is None:
        return Step.PULL if segment and is_reviewed(segment) else Step.TRANSLATE
    if segment is None:
        return Step.KEEP
    if ours.text == "":  # The project cannot be shown what the file has.
        return Step.CONFLICT if is_reviewed(segment) and is_typed(segment) else Step.KEEP
    if ours.text == spelled:
        if is_reviewed(segment):
            return Step.KEEP if ours.is_read else Step.PULL
        return Step.PUSH if ours.is_read and not _is_reopened(history()) else Step.KEEP
    behind = Step.PULL if is_reviewed(segment) else Step.KEEP
    if not ours.is_read:
        return behind if is_reviewed(segment) or is_typed(segment) else Step.PUSH
    base = string.record and string.record.target
    if not is_typed(segment) or base == digest_of(spelled or "", string.segment):
        return Step.PUSH
    earlier = [text for it in history() for text in (it.before, it.after) if text]
    if not ours.is_edited and _plain(ours.text) in map(_plain, earlier):
        return behind
    # A merge has brought it, and the branch has had the project's text before.
    is_foreign = all(digest_of(it, string.segment) != base for it in earlier)
    return Step.PUSH if is_foreign and segment.imported == segment.work.target else Step.CONFLICT


def _is_reopened(history: Sequence[Entry]) -> bool:
    acts = [it.action for it in history if it.action not in ("comment", "save")]
    return bool(acts) and acts[-1] in ("unconfirm", "reject")


def _plain(text: str) -> str:
    """Without what a format may have changed as it wrote the text."""
    return " ".join(text.translate(_QUOTES).split())
