"""Running the checks in a project: of a text as it is typed, of a document, and of a project."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from redraft.engine import Context, Engine
from redraft.projects.actor import OpenDocument, OpenProject
from redraft.projects.checks.checker import Checker
from redraft.projects.checks.consistency import sense_of
from redraft.projects.checks.finding import SERIOUS, Check, Finding, Translated
from redraft.projects.checks.spelling import speller_for
from redraft.projects.checks.terms import live_terms
from redraft.projects.places import Place, Row, by_languages, places_in
from redraft.store.dismissals import Dismissals
from redraft.store.documents import Document, Located
from redraft.store.segments import StoredSegment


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


def check_pair(
    engine: Engine, context: Context, source: str, target: str, note: str = ""
) -> list[ShownFinding]:
    """Check a translation by itself. The `note` may state limits."""
    checker = _checker(engine, context.workspace, context.domain)
    found = checker.check_one([Translated(source, target, note)], 0)
    return _shown(Dismissals(engine.store.database, context.workspace), [found])[0]


def check_text(opened: OpenDocument, position: int, target: str) -> list[ShownFinding]:
    """Check a text as if it were the segment's target. Nothing is stored."""
    document, own = opened.document, opened.segment(position)
    twins = opened.actor.documents.with_sources(document, [own.source])
    twins = sorted(twins, key=lambda it: _age(*it)) or [Located(document, own)]  # If just deleted.
    segments = [_translated(it.segment) for it in twins]
    index = next((n for n, (_, it) in enumerate(twins) if it.postedit == own.postedit), 0)
    segments[index] = segments[index]._replace(target=target)
    return _shown(_dismissals(opened), [checker_of(opened).check_one(segments, index)])[0]


def check_document(opened: OpenDocument) -> Report:
    """The findings of all segments that have a target."""
    document = opened.document
    group = opened.actor.open_all(project=document.project, target_lang=document.target_lang)
    return _report([group], lambda other: other.id == document.id)


def check_project(project: OpenProject) -> Report:
    return _report(by_languages(project.documents()), bool)


def _report(groups: list[list[OpenDocument]], is_wanted: Callable[[Document], bool]) -> Report:
    """Each group has one language pair, and its segments are to be consistent."""
    report = Report(0, 0, [], [])
    for group in filter(None, groups):
        places = sorted(places_in(group), key=lambda it: _age(it.opened.document, it.segment))
        ours = [n for n, place in enumerate(places) if is_wanted(place.opened.document)]
        touched = [n for n in ours if places[n].segment.work.target is not None]
        segments = [_translated(place.segment) for place in places]
        findings = list(checker_of(group[0]).check_all(segments, touched))
        found = _shown(_dismissals(group[0]), findings)
        flagged = [(places[n], each) for n, each in zip(touched, found, strict=True) if each]
        flagged.sort(key=lambda it: _reading_order(it[0]))
        report.flagged += [Flagged(place.row(), each) for place, each in flagged]
        report.checked += len(touched)
        report.untouched += len(ours) - len(touched)
        if not speller_for(lang := group[0].document.target_lang):
            report.no_dictionary.append(lang)
    return report


def checker_of(opened: OpenDocument) -> Checker:
    return _checker(opened.engine, opened.document.workspace, opened.document.domain)


def _checker(engine: Engine, workspace: str, domain: str) -> Checker:
    terms = live_terms(engine.system(workspace).workspace, domain)
    meaning = partial(engine.check, workspace=workspace)
    return Checker(engine.model.languages, terms, meaning=meaning)


def _translated(segment: StoredSegment) -> Translated:
    sense = None if segment.exception else sense_of(segment.key, segment.note)
    return Translated(segment.source, segment.work.target or "", segment.note, sense)


def _age(document: Document, segment: StoredSegment) -> tuple[object, ...]:
    """Of two translations that are as common as each other, the older segment's holds."""
    return document.created, document.id, segment.position


def _reading_order(place: Place) -> tuple[object, ...]:
    return place.opened.document.created, place.opened.document.id, place.number


def _dismissals(opened: OpenDocument) -> Dismissals:
    return Dismissals(opened.actor.database, opened.document.workspace)


def _shown(dismissals: Dismissals, found: Sequence[list[Finding]]) -> list[list[ShownFinding]]:
    dismissed = dismissals.among([finding.id for each in found for finding in each])
    return [
        [
            ShownFinding(f.id, f.check, f.message, f.subject, f.check in SERIOUS, f.id in dismissed)
            for f in each
        ]
        for each in found
    ]
