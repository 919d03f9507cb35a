"""Edit rate and speed, for the dashboard."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isqrt
from statistics import fmean

from fastapi import APIRouter
from pydantic import BaseModel, Field
from rapidfuzz.distance import Levenshtein

from redraft.server.access import MayPostedit
from redraft.server.editor.opening import documents_of
from redraft.server.schemas import Scope
from redraft.server.service import Served
from redraft.store.effort import Share, recent_work, shares
from redraft.store.records import PostEdit
from redraft.text.tokens.tokenizer import Kind, tokenize

router = APIRouter()

_RECENT = 10_000  # Post-edits that are measured.
_POINTS = 24  # At most, in a plot.
_COUNTED = {Kind.WORD, Kind.NUMBER}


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


@router.get("/statistics")
def measure_work(
    caller: MayPostedit,
    service: Served,
    document: Scope | None = None,
    translator: Scope | None = None,
) -> Statistics:
    """Measure the newest post-edits that carry `mt` or `seconds`, from any tool."""
    workspace = caller.workspace()
    named = {"document": document, "translator": translator}
    scopes = {scope: name for scope, name in named.items() if name is not None}
    database = service.store.database
    postedits = recent_work(database, workspace, _RECENT, **scopes)
    spent = shares(database, workspace, [it.id for it in postedits])
    work = [_translation(it) for it in postedits]
    reviews = [_review(it, spent[it.id]) for it in postedits if it.reviewer is not None]
    others = [hand for it in postedits for hand in _other_hands(it, spent[it.id])]
    names = documents_of(service).names(workspace)
    # Single segments vary wildly, so the stretches grow with the work as well as their number.
    count = min(isqrt(2 * len(work)), _POINTS)
    ends = [len(work) * (point + 1) // count for point in range(count)]
    drafting = work if translator is not None else others + work
    return Statistics(
        total=_sum(drafting),
        course=[_sum(work[start:end]) for start, end in pairwise([0, *ends])],
        documents=_group(drafting, lambda it: it.document, names),
        translators=_group(drafting, lambda it: it.person, {}),
        reviewers=_group(reviews, lambda it: it.person, {}),
    )


def _translation(postedit: PostEdit) -> _Measured:
    """What a reviewer changed afterwards was not the translator's edit."""
    context, wording = postedit.context, postedit.overruled or postedit.target
    counts = _count(postedit, postedit.mt, wording)
    return _Measured(
        context.translator, context.document, postedit.seconds or 0, *counts, postedit.rating
    )


def _review(postedit: PostEdit, spent: Sequence[Share]) -> _Measured:
    """Someone who approves their own translation has that time counted once, as its translator."""
    reviewer, context = postedit.reviewer or "", postedit.context
    seconds = sum(it.seconds for it in spent if context.translator != it.person == reviewer)
    counts = _count(postedit, postedit.overruled or postedit.target, postedit.target)
    return _Measured(reviewer, context.document, seconds, *counts)


def _other_hands(postedit: PostEdit, spent: Sequence[Share]) -> list[_Measured]:
    named, document = (postedit.context.translator, postedit.reviewer), postedit.context.document
    return [_Measured(it.person, document, it.seconds) for it in spent if it.person not in named]


def _count(postedit: PostEdit, before: str | None, after: str) -> tuple[int, int, int]:
    """The source's words, the edits from one text to the other, and the tokens of the second."""
    words = sum(token.kind in _COUNTED for token in tokenize(postedit.source, postedit.source_lang))
    if before is None:
        return words, 0, 0
    old, new = (
        [token.surface for token in tokenize(text, postedit.target_lang) if token.surface]
        for text in (before, after)
    )
    return words, Levenshtein.distance(old, new), len(new)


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
