"""Confirming a document's exact matches, and approving its confirmed segments, all at once.

Both go a part at a time, so that colleagues get their turn. Each part is whole or not done, and
asking again does the rest.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from redraft.formats.documents.plural_forms import plural_form
from redraft.memory.matches import is_in_context
from redraft.projects.actor import OpenDocument
from redraft.projects.segments.repetitions import followers
from redraft.projects.segments.write import Write
from redraft.projects.segments.writing import perform
from redraft.store.segments import StoredSegment, in_batches
from redraft.text.pacing import checkpoint


def exact_matches(opened: OpenDocument) -> Iterator[tuple[StoredSegment, bool]]:
    """The untouched segments that have an exact match, and whether that is in context.

    The match of one plural form is none for another.
    """
    system, segments = opened.engine.system(opened.document.workspace), opened.segments()
    forms = {(it.source, form) for it in segments if (form := plural_form(it.note))}
    uses = Counter(source for source, _ in forms)
    for segment in segments:
        checkpoint()
        if segment.work.target is not None or segment.exception:
            continue
        context = opened.context(segment)
        with system.workspace.reading() as memory:
            lesson = memory.exact.find(segment.source, context)
        if lesson and (
            uses[segment.source] < 2 or lesson.postedit.context.plural_form == context.plural_form
        ):
            yield segment, is_in_context(lesson.postedit, context)


def confirm_matches(opened: OpenDocument, *, only_in_context: bool) -> int:
    """Returns how many segments were filled."""
    texts = {}
    for segment, fits in exact_matches(opened):
        if fits or not only_in_context:
            recalled = opened.engine.translate(segment.source, opened.context(segment))
            if recalled.exact_match:
                texts[segment.position] = recalled.text

    def plan(positions: Sequence[int]) -> list[Write]:
        untouched = [
            (it, texts[it.position]) for it in opened.at(positions) if it.work.target is None
        ]
        return [
            Write(opened, it, "confirm", replace(it.work, target=text, mt=text), "match")
            for it, text in untouched
        ]

    count = 0
    for some in in_batches(list(texts)):
        checkpoint()
        count += len(perform(opened.actor, partial(plan, some)))
    return count


def approve_all(opened: OpenDocument, seen: Mapping[int, str]) -> int:
    """Approve the finished segments that still read as `seen`, and with them their repetitions.

    Returns how many of those in `seen` it has approved.
    """
    opened.actor.require_reviewer()
    # A listed segment is approved as it was seen, and never filled by another.
    listed = {it.postedit for it in opened.at(seen)}

    def plan(positions: Sequence[int]) -> list[Write]:
        writes = [
            Write(opened, it, "approve", it.work)
            for it in opened.at(positions)
            if it.state in ("confirmed", "imported") and it.work.target == seen[it.position]
        ]
        return [*writes, *followers(writes, listed)]

    count = 0
    for some in in_batches(sorted(seen)):
        checkpoint()
        count += sum(not it.cause for it in perform(opened.actor, partial(plan, some)))
    return count
