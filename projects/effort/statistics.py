"""Edit rate and speed, for the dashboard."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isqrt
from statistics import fmean

from pydantic import BaseModel, Field

from redraft.projects.actor import Actor
from redraft.projects.effort.credit import with_postedit
from redraft.store.effort import Share, Shares

_RECENT = 10_000  # Segments that are measured.
_POINTS = 24  # At most, in a plot.


class Effort(BaseModel):
    segments: int
    words: int = Field(description="Of the source.")
    seconds: float
    edit_rate: float | None = Field(description="Token edits to `mt`, per token of the target.")
    words_per_hour: float | None
    rating: float | None


class Group(BaseModel):
    id: str
    name: str
    effort: Effort


class Statistics(BaseModel):
    total: Effort
    course: list[Effort] = Field(description="Of consecutive stretches of the work, oldest first.")
    documents: list[Group]
    translators: list[Group]
    reviewers: list[Group] = Field(description="Their edit rate is that to the translator's text.")


@dataclass(frozen=True, slots=True)
class _Measured:
    """One person's work on one segment."""

    person: str
    document: str
    seconds: float
    words: int | None = None  # None for someone who has only had a hand in it.
    edits: int = 0
    length: int = 0  # Of the target, if there was a text to compare it with.
    rating: int | None = None


def measure(actor: Actor, document: str | None = None, translator: str | None = None) -> Statistics:
    """The latest work, in the editor or in any other tool."""
    shares = [it for it in _latest(actor, document, translator) if translator in (None, it.person)]
    work = [_translation(it) for it in shares if it.edits is not None]
    reviews = [_review(it) for it in shares if it.review_edits is not None]
    hands = [_Measured(it.person, it.document, it.seconds) for it in shares if not it.finished]
    names, drafting = actor.documents.names(actor.workspace), hands + work
    # Single segments vary wildly, so the stretches grow with the work as well as their number.
    count = min(isqrt(2 * len(work)), _POINTS)
    ends = [len(work) * (point + 1) // count for point in range(count)]
    return Statistics(
        total=_sum(drafting),
        course=[_sum(work[start:end]) for start, end in pairwise([0, *ends])],
        documents=_group(drafting, lambda it: it.document, names),
        translators=_group(drafting, lambda it: it.person, {}),
        reviewers=_group(reviews, lambda it: it.person, {}),
    )


def _latest(actor: Actor, document: str | None, translator: str | None) -> list[Share]:
    """Everyone's shares of the newest segments that fit, oldest first."""
    shares = Shares(actor.database, actor.workspace)
    scope = {} if document is None else {"document": document}
    # A person may have had a hand in anyone's segment, so the whole workspace's are read as well.
    ids, sent = shares.latest(_RECENT, **scope), shares.latest_without(_RECENT, **scope)
    if translator is not None and _RECENT in (len(ids), len(sent)):
        ids += shares.latest(_RECENT, person=translator, **scope)
        sent += shares.latest_without(_RECENT, translator=translator, **scope)
    people = shares.of([*ids, *(it.id for it in sent)])
    people |= {it.id: with_postedit(people[it.id], it) for it in reversed(sent)}
    found = [share for each in people.values() for share in each.values()]
    return sorted(found, key=lambda it: it.finished.timestamp() if it.finished else 0)


def _translation(it: Share) -> _Measured:
    counts = it.words, it.edits or 0, it.length or 0, it.rating
    return _Measured(it.person, it.document, it.seconds, *counts)


def _review(it: Share) -> _Measured:
    """Someone who approves their own translation has that time counted once, as its translator."""
    counts = it.words, it.review_edits or 0, it.review_length or 0
    return _Measured(it.person, it.document, it.seconds if it.edits is None else 0, *counts)


def _sum(work: Sequence[_Measured]) -> Effort:
    """Each rate is taken over the post-edits that record what it needs."""
    length = sum(it.length for it in work)
    seconds = sum(it.seconds for it in work)
    timed_words = sum(it.words or 0 for it in work if it.seconds)
    ratings = [it.rating for it in work if it.rating]
    return Effort(
        segments=sum(it.words is not None for it in work),
        words=sum(it.words or 0 for it in work),
        seconds=seconds,
        edit_rate=sum(it.edits for it in work) / length if length else None,
        words_per_hour=3600 * timed_words / seconds if timed_words else None,
        rating=fmean(ratings) if ratings else None,
    )


def _group(
    work: Sequence[_Measured], scope: Callable[[_Measured], str], names: Mapping[str, str]
) -> list[Group]:
    """The one last worked on comes first."""
    members = defaultdict(list)
    for measured in reversed(work):
        members[scope(measured)].append(measured)
    return [Group(id=id, name=names.get(id, id), effort=_sum(it)) for id, it in members.items()]
