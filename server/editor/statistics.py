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
from redraft.store.effort import recent_work
from redraft.store.records import PostEdit
from redraft.text.tokenizer import Kind, tokenize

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


@dataclass(frozen=True, slots=True)
class _Measured:
    postedit: PostEdit
    words: int
    edits: int = 0
    length: int = 0  # Of the target, if there was a suggestion to compare it with.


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
    work = [
        _measure(it) for it in recent_work(service.store.database, workspace, _RECENT, **scopes)
    ]
    names = {it.id: it.name for it in documents_of(service).all(workspace)}
    # Single segments vary wildly, so the stretches grow with the work as well as their number.
    count = min(isqrt(2 * len(work)), _POINTS)
    ends = [len(work) * (point + 1) // count for point in range(count)]
    return Statistics(
        total=_sum(work),
        course=[_sum(work[start:end]) for start, end in pairwise([0, *ends])],
        documents=_group(work, lambda postedit: postedit.context.document, names),
        translators=_group(work, lambda postedit: postedit.context.translator, {}),
    )


def _measure(postedit: PostEdit) -> _Measured:
    words = sum(token.kind in _COUNTED for token in tokenize(postedit.source, postedit.source_lang))
    if postedit.mt is None:
        return _Measured(postedit, words)
    before, after = (
        [token.surface for token in tokenize(text, postedit.target_lang) if token.surface]
        for text in (postedit.mt, postedit.target)
    )
    return _Measured(postedit, words, Levenshtein.distance(before, after), len(after))


def _sum(work: Sequence[_Measured]) -> Effort:
    """Each rate is taken over the post-edits that record what it needs."""
    length = sum(it.length for it in work)
    seconds = sum(it.postedit.seconds or 0 for it in work)
    timed_words = sum(it.words for it in work if it.postedit.seconds)
    ratings = [it.postedit.rating for it in work if it.postedit.rating]
    return Effort(
        segments=len(work),
        words=sum(it.words for it in work),
        seconds=seconds,
        edit_rate=sum(it.edits for it in work) / length if length else None,
        words_per_hour=3600 * timed_words / seconds if seconds else None,
        rating=fmean(ratings) if ratings else None,
    )


def _group(
    work: Sequence[_Measured], scope: Callable[[PostEdit], str], names: Mapping[str, str]
) -> list[Group]:
    """The one last worked on comes first."""
    members = defaultdict(list)
    for measured in reversed(work):
        members[scope(measured.postedit)].append(measured)
    return [Group(id=id, name=names.get(id, id), effort=_sum(it)) for id, it in members.items()]
