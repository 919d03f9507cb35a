"""One change to one segment, and what it makes of the segment's row."""

from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

from redraft.projects.actor import OpenDocument
from redraft.store.effort import Share
from redraft.store.history import Action
from redraft.store.records import SEGMENT_LIMIT, PostEdit
from redraft.store.segments import Cause, StoredSegment, Work
from redraft.text.errors import InputError


class Credit(NamedTuple):
    """The people that a post-edit names."""

    translator: str
    reviewer: str | None
    overruled: str | None  # The translator's wording, if the reviewer has approved another.


@dataclass(frozen=True, slots=True)
class Former:
    """A segment's state apart from its text. The history keeps it for as long as undo needs it."""

    imported: str | None
    rejected: bool
    author: str
    cause: Cause
    learned: Credit | None  # None unless it was confirmed or approved.

    @classmethod
    def of(cls, segment: StoredSegment, postedit: PostEdit | None) -> Self:
        learned = None
        if postedit and segment.state in ("confirmed", "approved"):
            learned = Credit(postedit.context.translator, postedit.reviewer, postedit.overruled)
        is_rejected = segment.state == "rejected"
        return cls(segment.imported, is_rejected, segment.author, segment.cause, learned)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return replace(cls(**stored), learned=stored["learned"] and Credit(*stored["learned"]))


@dataclass(frozen=True, slots=True)
class Write:
    """It is only a plan, until `writing.perform` stores it."""

    opened: OpenDocument
    segment: StoredSegment  # As it is before the change.
    action: Action
    work: Work  # As it is to be.
    cause: Cause = ""  # Empty if the person made this change to this very segment.
    comment: str = ""  # Why it is sent back.
    repeats: str | None = None  # The post-edit of the segment that it follows as a repetition.
    rewrite: str | None = None  # The change to many segments that it is part of.
    restores: Former | None = None  # For an undo.
    unread: bool = False  # Whether a pre-translation is to count as done.

    @property
    def teaches(self) -> bool:
        return self.action in ("confirm", "approve")

    @property
    def reopens(self) -> bool:
        return self.action in ("unconfirm", "reject")

    @property
    def changes_text(self) -> bool:
        return self.work.target != self.segment.work.target

    @property
    def is_news(self) -> bool:
        """Whether it belongs in the history. A rating, or confirming a second time, does not."""
        idle_in = {"confirm": ("confirmed", "approved"), "approve": ("approved",)}
        is_idle = self.action == "save" or self.segment.state in idle_in.get(self.action, ())
        return self.changes_text or self.unread or not is_idle

    def check(self) -> None:
        """Raises if the actor may not do this, or if the text does not allow it."""
        target = self.work.target or ""
        if self.action in ("approve", "reject"):
            self.opened.actor.require_reviewer()
        if self.teaches and not target.strip():
            raise InputError("an empty translation cannot be confirmed")
        if self.action == "reject" and not self.comment:
            raise InputError("say in a comment why the segment is sent back")
        if self.action == "reject" and not target:
            raise InputError("the segment has no translation to send back")
        if len(target) > SEGMENT_LIMIT:
            raise InputError(f"a translation may have at most {SEGMENT_LIMIT:,} characters")

    def spent_by(self, share: Share) -> Share:
        """The actor's share of the segment, with the effort and the rating that this adds."""
        old, new = self.segment.work, self.work
        return replace(
            share,
            seconds=round(share.seconds + new.seconds - old.seconds, 3),
            keystrokes=share.keystrokes + new.keystrokes - old.keystrokes,
            rating=share.rating if new.rating == old.rating else new.rating,
        )

    def row(self) -> dict[str, Any]:
        """The segment's new values."""
        if former := self.restores:
            state = {it: getattr(former, it) for it in ("imported", "rejected", "author", "cause")}
            return asdict(self.work) | state
        segment = self.segment
        if self.cause == "pretranslation" or self._stays_unread:
            is_unread = self.unread or self._stays_unread
            cause = "" if self.work.target is None else "pretranslation"
            imported = self.work.target if is_unread else None
            return asdict(self.work) | {
                "imported": imported,
                "rejected": False,
                "author": "",
                "cause": cause,
            }
        is_read = segment.state == "unread" and (self.teaches or self.changes_text)
        # A draft stays sent back while it is being mended.
        stays_rejected = self.action == "save" and segment.state == "rejected"
        return asdict(self.work) | {
            # Once reopened, a target that was final in the file no longer counts as done.
            "imported": None if self.reopens or is_read else segment.imported,
            "rejected": stays_rejected or self.action == "reject",
            "author": self.opened.actor.name if self.changes_text else segment.author,
            "cause": self._cause(),
        }

    @property
    def _stays_unread(self) -> bool:
        """No one has read a segment just because a word was replaced in it."""
        is_rewritten = bool(self.rewrite and (self.work.target or "").strip())
        return self.segment.state == "unread" and is_rewritten

    def _cause(self) -> Cause:
        """Why the segment has its text.

        The translation of an older source keeps the cause `version` until a person edits or
        confirms it. A replacement that runs over it does not count, since no one has read it.
        """
        if self.segment.cause == "version":
            is_seen_to = self.teaches or (self.changes_text and not self.cause)
            return self.cause if is_seen_to else "version"
        return self.cause if self.changes_text else self.segment.cause
