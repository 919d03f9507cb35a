"""The quality checks: of a text as it is typed, of a document, and of a project."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, ConfigDict

from redraft.projects.checks.checker import Checker
from redraft.projects.checks.consistency import sense_of
from redraft.projects.checks.finding import SERIOUS, Check, Finding, Translated
from redraft.projects.checks.spelling import speller_for
from redraft.projects.checks.terms import live_terms
from redraft.server.access import MayPostedit
from redraft.server.editor.opening import OpenDocument, Opened, OpenedProject, Position
from redraft.server.editor.quality.places import Place, Row, by_languages, places_in
from redraft.server.editor.shown import as_json
from redraft.server.jobs import Bulk
from redraft.server.schemas import Identified, SegmentText
from redraft.server.service import Served
from redraft.store.dismissals import Dismissals
from redraft.store.documents import Document
from redraft.store.segments import StoredSegment

router = APIRouter()

FindingId = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]


class Typed(BaseModel):
    model_config = ConfigDict(extra="forbid")

    target: SegmentText


@dataclass(slots=True)
class ShownFinding:
    id: str
    check: Check
    message: str
    subject: str
    serious: bool
    dismissed: bool


@dataclass(slots=True)
class Flagged:
    row: Row
    findings: list[ShownFinding]


@dataclass
class Report:
    checked: int
    untouched: int
    no_dictionary: list[str]  # The languages whose spelling is not checked.
    flagged: list[Flagged]


@router.post("/documents/{id}/segments/{position}/findings")
def check_text(position: Position, typed: Typed, opened: Opened) -> list[ShownFinding]:
    """Check a text as if it were the segment's target. Nothing is stored."""
    document, own = opened.document, opened.segment(position)
    twins = sorted(opened.documents.repetitions(document, own.source), key=lambda it: _age(*it))
    twins = twins or [(document, own)]  # It may have been deleted this instant.
    segments = [_translated(*twin) for twin in twins]
    index = next((n for n, (_, it) in enumerate(twins) if it.postedit == own.postedit), 0)
    segments[index] = segments[index]._replace(target=typed.target)
    return _shown(opened, [_checker(opened).check_one(segments, index)])[0]


@router.get("/documents/{id}/findings", response_model=Report)
def check_document(opened: Opened, bulk: Bulk) -> Response:
    """The findings of all segments that have a target."""
    document = opened.document
    beside = opened.documents.all(
        document.workspace, project=document.project, target_lang=document.target_lang
    )
    group = [OpenDocument(it, opened.service, opened.caller) for it in beside]
    with bulk.job(document.workspace, "checks", document.name):
        return as_json(_report([group], lambda other: other.id == document.id))


@router.get("/projects/{id}/findings", response_model=Report)
def check_project(project: OpenedProject, bulk: Bulk) -> Response:
    """As for a document."""
    with bulk.job(project.project.workspace, "checks", project.project.name):
        return as_json(_report(by_languages(project.documents()), bool))


@router.put("/dismissals/{id}")
def dismiss(id: FindingId, caller: MayPostedit, service: Served) -> Identified:
    """Dismiss a finding, wherever in the workspace the same source has it."""
    Dismissals(service.store.database, caller.workspace()).mark(id, dismissed=True)
    return Identified(id=id)


@router.delete("/dismissals/{id}")
def restore(id: FindingId, caller: MayPostedit, service: Served) -> Identified:
    """Have a dismissed finding count again."""
    Dismissals(service.store.database, caller.workspace()).mark(id, dismissed=False)
    return Identified(id=id)


def _report(groups: list[list[OpenDocument]], is_wanted: Callable[[Document], bool]) -> Report:
    """Each group has one language pair, and its segments are to be consistent."""
    report = Report(0, 0, [], [])
    for group in filter(None, groups):
        places = sorted(places_in(group), key=lambda it: _age(it.opened.document, it.segment))
        ours = [n for n, place in enumerate(places) if is_wanted(place.opened.document)]
        touched = [n for n in ours if places[n].segment.work.target is not None]
        segments = [_translated(place.opened.document, place.segment) for place in places]
        found = _shown(group[0], list(_checker(group[0]).check_all(segments, touched)))
        flagged = [(places[n], each) for n, each in zip(touched, found, strict=True) if each]
        flagged.sort(key=lambda it: _reading_order(it[0]))
        report.flagged += [Flagged(place.row(), each) for place, each in flagged]
        report.checked += len(touched)
        report.untouched += len(ours) - len(touched)
        if not speller_for(lang := group[0].document.target_lang):
            report.no_dictionary.append(lang)
    return report


def _checker(opened: OpenDocument) -> Checker:
    document = opened.document
    system = opened.engine.system(document.workspace)
    return Checker((document.source_lang, document.target_lang), live_terms(system.workspace))


def _translated(document: Document, segment: StoredSegment) -> Translated:
    sense = None if segment.exception else sense_of(segment.key, segment.note)
    return Translated(segment.source, segment.work.target or "", segment.note, sense)


def _age(document: Document, segment: StoredSegment) -> tuple[object, ...]:
    """Of two translations that are as common as each other, the older segment's holds."""
    return document.created, document.id, segment.position


def _reading_order(place: Place) -> tuple[object, ...]:
    return place.opened.document.created, place.opened.document.id, place.number


def _shown(opened: OpenDocument, found: Sequence[list[Finding]]) -> list[list[ShownFinding]]:
    dismissals = Dismissals(opened.service.store.database, opened.document.workspace)
    dismissed = dismissals.among([finding.id for each in found for finding in each])
    return [
        [
            ShownFinding(f.id, f.check, f.message, f.subject, f.check in SERIOUS, f.id in dismissed)
            for f in each
        ]
        for each in found
    ]
