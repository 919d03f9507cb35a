"""Find and replace in a project's translations: first a preview, and then just what that showed."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from redraft.projects.actor import OpenProject
from redraft.projects.errors import ConflictError
from redraft.projects.places import Place, Row, places_in
from redraft.projects.revision.replacing import Replacer, Search
from redraft.projects.revision.rewrites import Address, Progress, Rewording, Rewritten, rewrite
from redraft.projects.revision.undo import entries_of, steps_of
from redraft.store.records import SEGMENT_LIMIT, check_text

_LISTED = 500


class Scope(NamedTuple):
    """Where to search. None stands for all."""

    target_lang: str | None = None
    document: str | None = None


@dataclass
class Replaced:
    row: Row
    after: str
    loses_approval: bool


@dataclass
class Preview:
    segments: int
    places: int
    approvals: int  # Those that would be lost, since the person is no reviewer.
    seen: str  # Stands for all the changes, listed or not.
    listed: list[Replaced]


class _Hit(NamedTuple):
    place: Place
    rewording: Rewording
    times: int

    @property
    def loses_approval(self) -> bool:
        is_changed = self.rewording.before != self.rewording.after
        return (
            is_changed
            and self.place.segment.state == "approved"
            and not self.place.opened.actor.may_review
        )


def preview(project: OpenProject, search: Search, scope: Scope) -> Preview:
    hits = _find(project, search, scope, {})
    listed = [
        Replaced(it.place.row(), it.rewording.after, it.loses_approval) for it in hits[:_LISTED]
    ]
    counts = len(hits), sum(it.times for it in hits), sum(it.loses_approval for it in hits)
    return Preview(*counts, _digest(hits), listed)


def replace_all(
    project: OpenProject,
    search: Search,
    scope: Scope,
    seen: str,
    spared: Collection[Address],
    progress: Progress,
) -> Rewritten:
    """`seen` is from the preview. It also names the rewrite, so a repeated request finishes it."""
    actor, id = project.actor, seen[:16]
    done = {
        (it.opened.document.id, it.segment.position): it.entry.before or ""
        for it in steps_of(actor, entries_of(actor, id))
    }
    hits = _find(project, search, scope, done)
    if _digest(hits) != seen:
        raise ConflictError("the translations have changed since the preview: find again")
    left = {*spared, *done}
    rewordings = [it for _, it, _ in hits if it[:2] not in left and it.before != it.after]
    summary = f"“{search.find}” → “{search.replace}”"
    result = rewrite(actor, rewordings, summary, "replace", progress, id)
    return Rewritten(id, result.changed + len(done), result.skipped) if done else result


def _find(
    project: OpenProject, search: Search, scope: Scope, earlier: Mapping[Address, str]
) -> list[_Hit]:
    """`earlier` has texts to search in the place of the segments' present ones."""
    check_text(search.find, "the text to find")
    check_text(search.replace, "the new text")
    replacer, hits = Replacer(search, SEGMENT_LIMIT), []
    documents = (
        opened
        for opened in project.documents()
        if scope.target_lang in (None, opened.document.target_lang)
        and scope.document in (None, opened.document.id)
    )
    for place in places_in(documents):
        address = place.opened.document.id, place.segment.position
        if before := earlier.get(address, place.target):
            after, times = replacer.replace(before, place.opened.document.target_lang)
            if times:
                hits.append(_Hit(place, Rewording(*address, before, after), times))
    return hits


def _digest(hits: list[_Hit]) -> str:
    return hashlib.sha256(repr([tuple(it.rewording) for it in hits]).encode()).hexdigest()
