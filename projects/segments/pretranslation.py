"""Translating and scoring segments ahead of the translators, and confirming the safest unread.

An unread segment counts as done, but has no post-edit: the engine must not learn from itself.
The work is stored a part at a time, so whatever stops it loses little.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from redraft.engine.translate.llm_prompt import BEFORE
from redraft.formats.documents.plural_forms import plural_form
from redraft.projects.actor import OpenDocument
from redraft.projects.checks.reports import check_pair
from redraft.projects.segments.repetitions import Identity, identity_of
from redraft.projects.segments.write import Write
from redraft.projects.segments.writing import perform
from redraft.store.records import SEGMENT_LIMIT
from redraft.store.segments import StoredSegment, in_batches
from redraft.text.pacing import checkpoint

_PART = 20  # Segments.

_Key = tuple[str, Identity]  # A target language, and what makes segments repetitions.


@dataclass(frozen=True, slots=True)
class Plan:
    """With neither, the segments are only scored."""

    threshold: float | None = None  # The highest expected edit rate that is confirmed unread.
    fill: bool = False  # Whether the other translations are put in as drafts.

    @property
    def asks_llm(self) -> bool:
        """A score alone is not worth the wait."""
        return self != Plan()


@dataclass
class Pretranslated:
    scored: int = 0
    unread: int = 0
    drafts: int = 0
    held_back: int = 0  # Within the threshold, but left for a person for another reason.


class _Machine(NamedTuple):
    text: str
    rate: float
    is_safe: bool


def is_open(segment: StoredSegment) -> bool:
    """Whether no person has had a hand in it."""
    return segment.work.target is None or (_is_machine_made(segment) and not segment.done)


def pretranslate(
    documents: Sequence[OpenDocument], plan: Plan, progress: Callable[[int, int], None]
) -> Pretranslated:
    """What people have written, or write meanwhile, stays. So does what is already unread."""
    counts, by_document = Counter[str](), [(it, it.segments()) for it in documents]
    keyed = [
        {
            n: (opened.document.target_lang, identity_of(it))
            for n, it in enumerate(own)
            if is_open(it)
        }
        for opened, own in by_document
    ]
    repeats = Counter(key for keys in keyed for key in keys.values())
    known: dict[_Key, _Machine] = {}  # Repetitions get the same text.
    total = repeats.total()

    def finished(keys: dict[int, _Key], n: int) -> None:
        counts["scored"] += repeats[keys[n]]
        progress(counts["scored"], total)

    progress(0, total)
    for (opened, segments), keys in zip(by_document, keyed, strict=True):
        indexes = list(keys)
        due = sorted({keys[n]: n for n in reversed(indexes) if keys[n] not in known}.values())
        each, told = partial(_translate, opened, segments, plan), partial(finished, keys)
        with opened.engine.side_by_side(each, due, told, ask_llm=plan.asks_llm) as results:
            for start in range(0, len(indexes), _PART):
                checkpoint()
                made = {}
                for n in indexes[start : start + _PART]:
                    if keys[n] not in known:
                        known[keys[n]] = next(results)
                    made[segments[n].position] = known[keys[n]]
                counts.update(_store(opened, made, plan))
    return Pretranslated(**counts)


def take_back(documents: Sequence[OpenDocument]) -> int:
    """Empties the pre-translated segments that no one has changed. Returns how many."""

    def plan(opened: OpenDocument, positions: Sequence[int]) -> list[Write]:
        return [
            Write(opened, it, "save", replace(it.work, target=None, mt=None), "pretranslation")
            for it in opened.at(positions)
            if _is_machine_made(it)
        ]

    count = 0
    for opened in documents:
        for some in in_batches([it.position for it in opened.segments() if _is_machine_made(it)]):
            checkpoint()
            count += len(perform(opened.actor, partial(plan, opened, some)))
    return count


def _is_machine_made(segment: StoredSegment) -> bool:
    is_unchanged = segment.cause == "pretranslation" and segment.work.target == segment.work.mt
    return is_unchanged and segment.state in ("draft", "unread") and not segment.learned


def _translate(
    opened: OpenDocument, segments: Sequence[StoredSegment], plan: Plan, index: int
) -> _Machine:
    segment = segments[index]
    before = [it.source for it in segments[max(index - BEFORE, 0) : index]]
    engine, context = opened.engine, opened.context(segment, "")
    made = engine.translate(
        segment.source, context, before=before, ask_llm=plan.asks_llm, will_learn=False
    )
    rate = made.expected_edit_rate or 0
    # The engine does not know for which numbers a plural form stands.
    is_safe = _is_within(rate, plan) and not (made.warnings or plural_form(segment.note))
    if is_safe:
        findings = check_pair(engine, context, segment.source, made.text, segment.note)
        is_safe = all(it.dismissed or (it.check == "spelling" and not rate) for it in findings)
    return _Machine(made.text, rate, is_safe)


def _is_within(rate: float, plan: Plan) -> bool:
    return plan.threshold is not None and rate <= plan.threshold


def _store(opened: OpenDocument, made: dict[int, _Machine], plan: Plan) -> Counter[str]:
    def writes() -> list[Write]:
        found = []
        for segment in filter(is_open, opened.at(made)):
            text, _, is_safe = made[segment.position]
            # A draft that someone has reopened or commented on is waiting for a person.
            is_unread = is_safe and not (segment.comments or segment.work.seconds)
            if (is_unread or plan.fill) and text.strip() and len(text) <= SEGMENT_LIMIT:
                work = replace(segment.work, target=text, mt=text)
                found.append(
                    Write(opened, segment, "save", work, "pretranslation", unread=is_unread)
                )
        return found

    def keep_scores(written: list[Write]) -> None:
        """A draft that stays keeps the score of its own text."""
        new = {it.segment.position for it in written}
        scored = (it.position for it in opened.at(made) if it.position in new or it.state == "new")
        rows = {position: {"expected": made[position].rate} for position in scored}
        opened.actor.documents.update_segments(opened.document, rows)

    written = perform(opened.actor, writes, keep_scores)
    unread, within = (
        sum(it.unread for it in written),
        [_is_within(it.rate, plan) for it in made.values()],
    )
    return Counter(unread=unread, drafts=len(written) - unread, held_back=sum(within) - unread)
