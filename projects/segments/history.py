"""Keeping a segment's history, and the comments in it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from redraft.projects.actor import OpenDocument
from redraft.projects.segments.write import Former, Write
from redraft.store.history import Entry, History
from redraft.store.records import PostEdit

Histories = dict[int, list[Entry]]  # By position, oldest first.


def history_of(opened: OpenDocument) -> History:
    return History(opened.actor.database, opened.document.id)


def entries(opened: OpenDocument, position: int) -> list[Entry]:
    return history_of(opened).entries([opened.segment(position).position])[position]


def record(writes: Sequence[Write], old: Mapping[str, PostEdit]) -> Histories:
    """Note one document's writes, given the post-edits before them. Returns the new histories."""
    news = {
        it.segment.position: _entry(it, old.get(it.segment.postedit)) for it in writes if it.is_news
    }
    history = history_of(writes[0].opened)
    before = history.entries(list(news))
    after = {position: appended(before[position], entry) for position, entry in news.items()}
    history.change(before, after)
    return after


def comment(opened: OpenDocument, position: int, text: str) -> None:
    with opened.actor.database.write():
        before, entry = entries(opened, position), Entry(opened.actor.name, "comment", comment=text)
        history_of(opened).change({position: before}, {position: appended(before, entry)})


def resolve(opened: OpenDocument, position: int, number: int, resolved: bool) -> None:
    with opened.actor.database.write():
        before = entries(opened, position)
        after = [replace(it, resolved=resolved) if it.number == number else it for it in before]
        history_of(opened).change({position: before}, {position: after})


def appended(history: Sequence[Entry], entry: Entry) -> list[Entry]:
    """A history with one more entry, which may be dropped as a retry or merged into the last."""
    kept = list(history)
    if kept:
        if _repeats(entry, last := kept[-1]):
            return kept
        entry = replace(entry, number=last.number + 1)
        if _continues(entry, last):
            entry = replace(entry, before=kept.pop().before)
    if entry.action == "approve":  # An approval resolves the reasons for sending it back.
        kept = [replace(it, resolved=True) if it.action == "reject" else it for it in kept]
    is_undone_typing = entry.action == "save" and entry.before == entry.after
    return kept if is_undone_typing else [*kept, entry]


def inherited(*histories: Sequence[Entry]) -> list[Entry]:
    """The history of a segment that takes the place of others. None of it can be undone there."""
    merged = sorted((it for each in histories for it in each), key=lambda it: it.created)
    return [replace(it, number=n, rewrite=None, former=None) for n, it in enumerate(merged)]


def _entry(write: Write, old: PostEdit | None) -> Entry:
    texts = write.segment.work.target, write.work.target, write.comment
    former = asdict(Former.of(write.segment, old)) if write.rewrite else None
    person = write.opened.actor.name
    return Entry(person, write.action, write.cause, *texts, rewrite=write.rewrite, former=former)


def _repeats(entry: Entry, last: Entry) -> bool:
    """Whether it is the last entry again, as when a request is resent after a lost answer."""
    is_same = (entry.person, entry.action, entry.comment) == (
        last.person,
        last.action,
        last.comment,
    )
    return is_same and not last.resolved and entry.before == entry.after == last.after


def _continues(entry: Entry, last: Entry) -> bool:
    """Typing is saved again and again, and then confirmed: all that is one change."""
    is_typed = last.action == "save" and not (last.cause or entry.cause)
    return is_typed and entry.person == last.person and entry.action != "comment"
