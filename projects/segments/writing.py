"""The one way in which a segment's text or state changes.

One act is one transaction, which holds the segments, their history, each person's effort, and the
post-edits that the engine learns from. So neither a crash nor a colleague can come between them.

Working out what a post-edit teaches is too slow for a transaction. So an act is planned twice:
first to derive its lessons, and again within the transaction, against the rows as they then are.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from redraft.projects.actor import Actor, OpenDocument
from redraft.projects.effort.credit import credit
from redraft.projects.errors import ConflictError
from redraft.projects.segments.history import record
from redraft.projects.segments.postedits import Lessons, postedits_of, stored_postedits
from redraft.projects.segments.repetitions import followers
from redraft.projects.segments.write import Write
from redraft.store.history import Action
from redraft.store.segments import StoredSegment, Work


@dataclass(frozen=True, slots=True)
class Change:
    """What a person does to one segment."""

    action: Action
    work: Work  # The time and the keystrokes are the segment's totals, as far as the person knows.
    replaces: str | None  # The target that they last saw.
    rates: bool = False  # Whether the rating in `work` is meant. If not, the stored one stays.
    comment: str = ""  # Why it is sent back.


def change_segment(
    opened: OpenDocument, position: int, change: Change
) -> tuple[StoredSegment, int]:
    """Change a segment and its repetitions. Sending a change twice does no harm.

    Returns the segment as this has left it, and how many repetitions had another text until now.
    """

    def plan() -> list[Write]:
        segment = opened.segment(position)
        if not _is_fresh(change, segment, opened.actor.name):
            advice = "the segment has changed meanwhile: send its present target as `replaces`"
            raise ConflictError(advice, segment=segment)
        comment = change.comment.strip() if change.action == "reject" else ""
        write = Write(
            opened, segment, change.action, _merged(change, segment.work), comment=comment
        )
        return [write, *followers([write])]

    left: list[StoredSegment] = []
    _, *others = perform(opened.actor, plan, after=lambda: left.append(opened.segment(position)))
    replaced = [it for it in others if it.changes_text and it.segment.work.target is not None]
    return left[0], len(replaced)


def perform(
    actor: Actor,
    plan: Callable[[], list[Write]],
    along: Callable[[list[Write]], None] = lambda _: None,
    after: Callable[[], None] = lambda: None,
) -> list[Write]:
    """Carry out an act, and return what it wrote.

    Args:
        actor: Who acts.
        plan: Reads the store and says what to write, or raises. It is called twice.
        along: Writes whatever else belongs in the same transaction, before the segments.
        after: Reads the outcome, before any colleague can change it.
    """
    expected = _checked(plan())
    lessons = Lessons(actor, expected)
    with actor.database.write():
        writes = _checked(plan())
        along(writes)
        _store(actor, writes, lessons)
        after()
    if any(it.reopens for it in writes):
        actor.engines.catch_up(actor.workspace)  # No engine may keep what is to be forgotten.
    else:
        for engine in {it.opened.engine for it in writes if it.teaches}:
            engine.catch_up(actor.workspace)
    return writes


def set_exception(opened: OpenDocument, position: int, exception: bool) -> None:
    """An exception neither fills its repetitions nor is filled by them."""
    opened.actor.documents.update_segments(opened.document, {position: {"exception": exception}})


def _store(actor: Actor, writes: Sequence[Write], lessons: Lessons) -> None:
    """Writes the rows, the history, each person's share of the work, and the post-edits."""
    old = stored_postedits(actor, writes)
    learned = [(it, lessons.of(it)) for it in postedits_of(actor, writes, old).values()]
    by_document = defaultdict(list)
    for write in writes:
        by_document[write.opened.document].append(write)
    for document, some in by_document.items():
        actor.documents.update_segments(document, {it.segment.position: it.row() for it in some})
        histories = record(some, old)
        credit(actor, some, old, histories)
    if learned:
        actor.store.put_postedits(learned)
    if forgotten := [it.segment.postedit for it in writes if it.reopens]:
        actor.store.delete_all("postedit", actor.workspace, forgotten)


def _checked(writes: list[Write]) -> list[Write]:
    for write in writes:
        write.check()
    return writes


def _is_fresh(change: Change, segment: StoredSegment, person: str) -> bool:
    """Whether the sender has seen the segment's present text. A retry finds its own text there."""
    # A quick typist can reach a repetition before their page hears that they have just filled it.
    is_own_echo = segment.cause == "repetition" and segment.author == person
    return is_own_echo or segment.work.target in (change.replaces, change.work.target)


def _merged(change: Change, stored: Work) -> Work:
    """The work to store. A tab that has missed some of the time or a rating must not erase it."""
    sent = change.work
    return replace(
        sent,
        mt=stored.mt if sent.target == stored.target else sent.mt,
        seconds=max(sent.seconds, stored.seconds),
        keystrokes=max(sent.keystrokes, stored.keystrokes),
        rating=sent.rating if change.rates else stored.rating,
    )
