"""The finished segments that break a term, and each of them rewritten so that it does not."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query
from pydantic import BaseModel, ConfigDict, Field

from redraft.language.tags import matches
from redraft.projects.checks.checker import Checker
from redraft.projects.checks.terms import live_terms, may_concern
from redraft.projects.revision.declension import Gender
from redraft.projects.revision.former import guess_former
from redraft.projects.revision.terms import rewritten
from redraft.server.access import MayPostedit
from redraft.server.editor.opening import (
    OpenDocument,
    Opened,
    OpenedProject,
    Position,
    documents_of,
)
from redraft.server.editor.quality.places import Place, Row, by_languages, places_in
from redraft.server.editor.quality.rewrites import Rewritten, apply
from redraft.server.jobs import Bulk
from redraft.server.schemas import TERM_LIMIT, Name, Scope, SegmentText
from redraft.server.service import Served, Service
from redraft.store.dismissals import Dismissals
from redraft.store.records import NAME_LIMIT, Term, check_text
from redraft.store.rewrites import Change

router = APIRouter()

TermId = Annotated[str, Path(max_length=NAME_LIMIT)]

_LISTED = 200  # For each term. Once those are settled, the next ones are listed.


@dataclass
class Breach:
    row: Row
    finding: str  # By which to dismiss it.


@dataclass
class BrokenTerm:
    term: Term
    former: str  # What its source seems to have been translated as.
    segments: int
    listed: list[Breach]


@dataclass
class Offer:
    before: str
    after: str | None  # None if the segment has to be mended by hand.


class Accepted(BaseModel):
    document: Name
    position: int = Field(ge=0, lt=2**31)
    before: SegmentText
    after: SegmentText = Field(min_length=1)


class Acceptance(BaseModel):
    model_config = ConfigDict(extra="forbid")

    changes: list[Accepted]
    translator: Scope = ""


@router.get("/projects/{id}/breaches")
def list_broken_terms(project: OpenedProject, bulk: Bulk) -> list[BrokenTerm]:
    """Each term that the project's finished segments break, the most often broken first."""
    with bulk.job(project.project.workspace, "checks", project.project.name):
        found = [it for group in by_languages(project.documents()) for it in _broken(group)]
    return sorted(found, key=lambda it: -it.segments)


@router.get("/terms/{term}/breaches")
def list_breaches(term: TermId, caller: MayPostedit, service: Served, bulk: Bulk) -> BrokenTerm:
    """The finished segments that break one term, in all of the workspace's projects."""
    found = _term(service, caller.workspace(), term)
    documents = [
        OpenDocument(it, service, caller)
        for it in documents_of(service).all(found.workspace)
        if matches(it.source_lang, found.source_lang) and matches(it.target_lang, found.target_lang)
    ]
    with bulk.job(found.workspace, "checks", found.target):
        return next(_broken(documents, found), BrokenTerm(found, "", 0, []))


@router.get("/documents/{id}/segments/{position}/rewording")
def offer_rewording(
    position: Position,
    opened: Opened,
    term: Annotated[str, Query(max_length=NAME_LIMIT)],
    former: Annotated[str, Query(max_length=TERM_LIMIT, description="With commas between.")] = "",
    article: Annotated[Gender | None, Query(description="Of a German noun.")] = None,
) -> Offer:
    """The segment with the term in place of its former translation. Nothing is stored."""
    segment, found = (
        opened.segment(position),
        _term(opened.service, opened.document.workspace, term),
    )
    target, words = segment.work.target or "", list(filter(None, map(str.strip, former.split(","))))
    context = opened.context("", segment)
    return Offer(
        target, rewritten(opened.engine, segment.source, target, context, found, words, article)
    )


@router.post("/terms/{term}/rewordings")
def accept_rewordings(
    term: TermId, acceptance: Acceptance, caller: MayPostedit, service: Served, bulk: Bulk
) -> Rewritten:
    """Store the offers that were accepted. The segments stay finished, and are learned anew."""
    found = _term(service, caller.workspace(), term)
    changes: defaultdict[str, list[Change]] = defaultdict(list)
    for it in acceptance.changes:
        changes[it.document].append(
            Change(it.position, check_text(it.before), check_text(it.after))
        )
    if not all(documents_of(service).get(found.workspace, id) for id in changes):
        raise HTTPException(404, "one of the documents has been deleted: list the segments again")
    summary = f"The {'forbidden ' * found.forbidden}term “{found.target}”"
    with bulk.job(found.workspace, "rewrite", found.target):
        person = caller.person(acceptance.translator)
        return apply(service, caller, changes, summary, person, "term")


def _term(service: Service, workspace: str, id: str) -> Term:
    if isinstance(term := service.store.find("term", [(workspace, id)]).get((workspace, id)), Term):
        return term
    raise HTTPException(404, "the glossary has no such term: it may have been deleted")


def _broken(documents: list[OpenDocument], only: Term | None = None) -> Iterator[BrokenTerm]:
    """The documents have one language pair. A breach that was dismissed is none."""
    if not documents:
        return
    engine, document = documents[0].engine, documents[0].document
    terms = live_terms(engine.system(document.workspace).workspace)
    checker = Checker((document.source_lang, document.target_lang), terms)
    found: defaultdict[Term, list[tuple[Place, str]]] = defaultdict(list)
    for place in places_in(documents):
        source = place.segment.source
        if place.segment.done and (not only or may_concern(only, source, place.target)):
            for term, finding in checker.broken_terms(source, place.target):
                found[term].append((place, finding))
    dismissals = Dismissals(engine.store.database, document.workspace)
    for term in [only] if only else found:
        dismissed = dismissals.among([finding for _, finding in found[term]])
        if breaches := [(place, id) for place, id in found[term] if id not in dismissed]:
            listed = [Breach(place.row(), id) for place, id in breaches[:_LISTED]]
            pairs = [(it.row.source, it.row.target) for it in listed]
            yield BrokenTerm(term, guess_former(engine, term, pairs), len(breaches), listed)
