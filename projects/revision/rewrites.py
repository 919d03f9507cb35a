"""Writing new targets into many segments at once. A finished segment stays finished.

It goes a part at a time, so that colleagues get their turn. Each part is whole or not done, and can
be undone. Asking again does the rest.
"""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from redraft.projects.actor import Actor, OpenDocument
from redraft.projects.segments.repetitions import identity_of
from redraft.projects.segments.write import Write
from redraft.projects.segments.writing import perform
from redraft.store.history import Action
from redraft.store.rewrites import Rewrites
from redraft.store.segments import Cause, StoredSegment

Progress = Callable[
    [int, int], None
]  # Takes the segments done and the total. It may wait or raise.
Address = tuple[str, int]  # A document and a position.

_PART = 100  # Segments.


class Rewording(NamedTuple):
    document: str
    position: int
    before: str  # The target that the person has seen.
    after: str


@dataclass
class Rewritten:
    id: str | None  # By which to undo it.
    changed: int
    skipped: int  # Segments that someone has changed meanwhile.


def rewrite(
    actor: Actor,
    rewordings: Sequence[Rewording],
    summary: str,
    cause: Cause,
    progress: Progress,
    id: str | None = None,
) -> Rewritten:
    """With the `id` of a rewrite that was stopped, this goes on with that one."""
    id, wanted = id or secrets.token_hex(8), {(it.document, it.position): it for it in rewordings}
    projects = sorted({actor.document(it).document.project for it in {at[0] for at in wanted}})
    ids = {it: f"{id}-{n}" if len(projects) > 1 else id for n, it in enumerate(projects)}

    def plan(part: Sequence[Address]) -> list[Write]:
        found = (
            (it, its, wanted[it.document.id, its.position]) for it, its in located(actor, part)
        )
        return [
            _write(opened, segment, rewording.after, cause, ids[opened.document.project])
            for opened, segment, rewording in found
            if segment.work.target == rewording.before != rewording.after
        ]

    def list_it(writes: list[Write]) -> None:
        for project in {it.opened.document.project for it in writes}:
            Rewrites(actor.database, actor.workspace).add(
                ids[project], project, summary, actor.name
            )

    changed = 0
    for part in in_parts(actor, wanted):
        progress(changed, len(wanted))
        changed += len(perform(actor, partial(plan, part), list_it))
    return Rewritten(id if changed else None, changed, len(wanted) - changed)


def located(actor: Actor, addresses: Iterable[Address]) -> list[tuple[OpenDocument, StoredSegment]]:
    """Those of these segments that still exist."""
    positions = defaultdict(list)
    for document, position in addresses:
        positions[document].append(position)
    documents = (opened for id in positions for opened in actor.open_all(id=id))
    return [(it, segment) for it in documents for segment in it.at(positions[it.document.id])]


def in_parts(actor: Actor, addresses: Iterable[Address]) -> Iterator[list[Address]]:
    """A segment and its repetitions are in one part, so that they agree wherever the work stops."""
    groups = defaultdict(list)
    for opened, segment in located(actor, addresses):
        groups[group_of(opened, segment)].append((opened.document.id, segment.position))
    part: list[Address] = []
    for group in groups.values():
        if len(part := part + group) >= _PART:
            yield part
            part = []
    if part:
        yield part


def group_of(opened: OpenDocument, segment: StoredSegment) -> object:
    """What a segment has in common with its repetitions, and with no other in the workspace."""
    if segment.exception:
        return segment.postedit
    return opened.document.project, opened.document.target_lang, identity_of(segment)


def _write(opened: OpenDocument, segment: StoredSegment, text: str, cause: Cause, id: str) -> Write:
    """It stays approved only if a reviewer changes it."""
    is_read = segment.done and segment.state != "unread"
    action: Action = "confirm" if is_read and text.strip() else "save"
    if action == "confirm" and segment.state == "approved" and opened.actor.may_review:
        action = "approve"
    return Write(opened, segment, action, replace(segment.work, target=text), cause, rewrite=id)
