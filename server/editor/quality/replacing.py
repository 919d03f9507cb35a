"""Find and replace in a project's translations: first a preview, and then just what that showed."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, ConfigDict, Field

from redraft.projects.revision.replacing import Replacer, Search
from redraft.server.editor.opening import OpenedProject, OpenProject
from redraft.server.editor.quality.places import Place, Row, places_in
from redraft.server.editor.quality.rewrites import Rewritten, apply
from redraft.server.jobs import Bulk
from redraft.server.schemas import SEGMENT_LIMIT, TERM_LIMIT, Name, Scope
from redraft.store.records import check_text
from redraft.store.rewrites import Change

router = APIRouter(prefix="/projects/{id}")

_LISTED = 500


class Wanted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    find: str = Field(max_length=TERM_LIMIT)
    replace: str = Field("", max_length=TERM_LIMIT)
    match_case: bool = False
    whole_words: bool = False
    is_regex: bool = False
    target_lang: Name | None = Field(None, description="By default all of them.")
    document: Name | None = Field(None, description="By default all of them.")


class Agreed(Wanted):
    seen: Name = Field(description="From the preview.")
    spared: list[tuple[Name, int]] = Field([], description="Documents and positions to leave.")
    translator: Scope = ""


@dataclass
class Replaced:
    row: Row
    after: str


@dataclass
class Preview:
    segments: int
    places: int
    seen: str  # Stands for all the changes, listed or not.
    listed: list[Replaced]


class _Hit(NamedTuple):
    place: Place
    after: str
    times: int


@router.post("/replacements/preview")
def preview_replacement(wanted: Wanted, project: OpenedProject, bulk: Bulk) -> Preview:
    """What would change. Nothing does yet."""
    with bulk.job(project.project.workspace, "search", project.project.name):
        hits = _search(wanted, project)
    listed = [Replaced(hit.place.row(), hit.after) for hit in hits[:_LISTED]]
    return Preview(len(hits), sum(hit.times for hit in hits), _digest(hits), listed)


@router.post("/replacements")
def replace(agreed: Agreed, project: OpenedProject, bulk: Bulk) -> Rewritten:
    """A finished segment stays finished, and is learned anew."""
    with bulk.job(project.project.workspace, "rewrite", project.project.name):
        hits = _search(agreed, project)
        if _digest(hits) != agreed.seen:
            raise HTTPException(409, "the translations have changed since the preview: find again")
        spared = set(agreed.spared)
        changes: defaultdict[str, list[Change]] = defaultdict(list)
        for place, after, _ in hits:
            document, position = place.opened.document.id, place.segment.position
            if (document, position) not in spared and after != place.target:
                changes[document].append(Change(position, place.target, after))
        summary = f"“{agreed.find}” → “{agreed.replace}”"
        person = project.caller.person(agreed.translator)
        return apply(project.service, project.caller, changes, summary, person, "replace")


def _search(wanted: Wanted, project: OpenProject) -> list[_Hit]:
    texts = check_text(wanted.find, "the text to find"), check_text(wanted.replace, "the new text")
    search = Search(*texts, wanted.match_case, wanted.whole_words, wanted.is_regex)
    replacer = Replacer(search, SEGMENT_LIMIT)
    documents = (
        opened
        for opened in project.documents()
        if wanted.target_lang in (None, opened.document.target_lang)
        and wanted.document in (None, opened.document.id)
    )
    hits = (
        _Hit(place, *replacer.replace(place.target, place.opened.document.target_lang))
        for place in places_in(documents)
        if place.target
    )
    return [hit for hit in hits if hit.times]


def _digest(hits: list[_Hit]) -> str:
    changes = [(hit.place.segment.postedit, hit.place.target, hit.after) for hit in hits]
    return hashlib.sha256(repr(changes).encode()).hexdigest()
