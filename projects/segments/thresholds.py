"""How each threshold for confirming unread would have fared on the team's own past edits."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from redraft.memory.lesson import Outcome
from redraft.projects.actor import OpenDocument, OpenProject
from redraft.projects.places import by_languages
from redraft.projects.segments.pretranslation import is_open

THRESHOLDS = 0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3
_HEAVY = 0.3  # The edit rate from which a translation was as good as rewritten.


@dataclass
class Fared:
    threshold: float
    waiting: int  # The open segments whose latest score is within it.
    passed: int  # The past translations that it would have let through. Of those:
    unchanged: int  # Translators left so many as they were,
    rewritten: int  # and changed over 30% of the words in so many.
    edit_rate: float | None


@dataclass
class Outlook:
    """For one target language."""

    target_lang: str
    open: int  # Segments in which no person has had a hand.
    scored: int  # Of those.
    unread: int
    past: int  # The latest post-edits that were scored before they were made.
    thresholds: list[Fared]


def outlooks(project: OpenProject) -> list[Outlook]:
    return [_outlook(group) for group in by_languages(project.documents())]


def _outlook(documents: Sequence[OpenDocument]) -> Outlook:
    first = documents[0]
    with first.engine.system(first.document.workspace).workspace.reading() as memory:
        past = memory.outcomes.recent().outcomes
    segments = [it for opened in documents for it in opened.segments()]
    rates = [it.expected for it in segments if is_open(it)]
    scores = [rate for rate in rates if rate is not None]
    unread = sum(it.state == "unread" for it in segments)
    fared = [_fared(threshold, scores, past) for threshold in THRESHOLDS]
    return Outlook(first.document.target_lang, len(rates), len(scores), unread, len(past), fared)


def _fared(threshold: float, scores: Sequence[float], past: Sequence[Outcome]) -> Fared:
    rates = [it.rate for it in past if it.expected <= threshold and not it.was_flagged]
    return Fared(
        threshold,
        waiting=sum(score <= threshold for score in scores),
        passed=len(rates),
        unchanged=rates.count(0),
        rewritten=sum(rate > _HEAVY for rate in rates),
        edit_rate=fmean(rates) if rates else None,
    )
