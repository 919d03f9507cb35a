"""Undoing a rewrite, from the entries that it made in its segments' histories.

A segment gets its earlier state back exactly, an approval of that very text included. One that
anyone has worked on since is passed over. One that a later rewrite has changed waits for that to
be undone, and so the earlier rewrite stays listed.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

from redraft.projects.actor import Actor, OpenDocument
from redraft.projects.errors import NotFoundError
from redraft.projects.revision.rewrites import (
    Address,
    Progress,
    Rewritten,
    group_of,
    in_parts,
    located,
)
from redraft.projects.segments.history import history_of
from redraft.projects.segments.write import Former, Write
from redraft.projects.segments.writing import perform
from redraft.store.history import Action, Entry
from redraft.store.rewrites import Rewrites
from redraft.store.segments import StoredSegment

Fate = Literal["restored", "waiting", "passed_over"]


@dataclass
class Forecast:
    """How many segments an undo would restore, leave for later, and pass over."""

    restored: int
    waiting: int
    passed_over: int


class Step(NamedTuple):
    opened: OpenDocument
    segment: StoredSegment
    history: list[Entry]
    entry: Entry  # The one that the rewrite made.
    fate: Fate


def forecast(actor: Actor, id: str) -> Forecast:
    fates = Counter(it.fate for it in steps_of(actor, _numbers(actor, id)))
    return Forecast(fates["restored"], fates["waiting"], fates["passed_over"])


def undo(actor: Actor, id: str, progress: Progress) -> Rewritten:
    numbers = _numbers(actor, id)

    def steps(part: Sequence[Address]) -> list[Step]:
        return steps_of(actor, {address: numbers[address] for address in part})

    def plan(part: Sequence[Address]) -> list[Write]:
        return [_write(it) for it in steps(part) if it.fate == "restored"]

    def strike_off(part: Sequence[Address], _: list[Write]) -> None:
        for opened, segment, before, entry, fate in steps(part):
            if fate != "waiting":
                after = [
                    replace(it, rewrite=None, former=None) if it is entry else it for it in before
                ]
                history_of(opened).change({segment.position: before}, {segment.position: after})

    changed = 0
    for part in in_parts(actor, numbers):
        progress(changed, len(numbers))
        changed += len(perform(actor, partial(plan, part), partial(strike_off, part)))
    return Rewritten(None, changed, len(numbers) - changed)


def entries_of(actor: Actor, id: str) -> dict[Address, int]:
    """For each segment in which a rewrite stands, the number of its entry in the history."""
    places = Rewrites(actor.database, actor.workspace).places(id)
    return {(document, position): number for document, position, number in places}


def steps_of(actor: Actor, numbers: Mapping[Address, int]) -> list[Step]:
    by_document = defaultdict(list)
    for opened, segment in located(actor, numbers):
        by_document[opened.document.id].append((opened, segment))
    steps = []
    for id, found in by_document.items():
        histories = history_of(found[0][0]).entries([it.position for _, it in found])
        for opened, segment in found:
            history, number = histories[segment.position], numbers[id, segment.position]
            if entry := next((it for it in history if it.number == number and it.rewrite), None):
                steps.append(Step(opened, segment, history, entry, _fate(segment, history, entry)))
    # Repetitions are restored together or not at all, so that they go on agreeing.
    held = {
        (group_of(it.opened, it.segment), it.segment.work.target): it.fate
        for it in steps
        if it.fate != "restored" and it.segment.done
    }
    return [
        it._replace(fate=held.get((group_of(it.opened, it.segment), it.entry.after), it.fate))
        if it.fate == "restored"
        else it
        for it in steps
    ]


def _numbers(actor: Actor, id: str) -> dict[Address, int]:
    if numbers := entries_of(actor, id):
        return numbers
    raise NotFoundError("there is no such change: it may have been undone already")


def _fate(segment: StoredSegment, history: Sequence[Entry], entry: Entry) -> Fate:
    later = [it for it in history if it.number > entry.number and it.action != "comment"]
    if any(it.cause not in ("replace", "term", "undo") for it in later):
        return "passed_over"
    if any(it.rewrite for it in later):
        return "waiting"
    # Its post-edit may have been changed or forgotten in the memory, which makes no history.
    is_as_left = segment.work.target == entry.after and (entry.action == "save" or segment.done)
    return "restored" if is_as_left else "passed_over"


def _write(step: Step) -> Write:
    former = Former.from_json(step.entry.former or {})
    action: Action = "save" if step.entry.action == "save" else "unconfirm"
    work = replace(step.segment.work, target=step.entry.before)
    return Write(
        step.opened,
        step.segment,
        "confirm" if former.learned else action,
        work,
        "undo",
        restores=former,
    )
