"""`sync --check`: what a sync would change in a file, and the serious faults of what it has."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from redraft.projects.actor import Actor, Languages
from redraft.projects.checks.checker import Checker
from redraft.projects.checks.finding import SERIOUS, Check, Translated
from redraft.projects.checks.terms import demands, stored_glossary
from redraft.projects.sync.job import Job, Note, Outcome, Policy
from redraft.projects.sync.merging import Step
from redraft.projects.sync.mirror import Mirror
from redraft.projects.sync.plan import Planned, address_of, catalog_of, make_plan
from redraft.projects.sync.syncing import strays_note
from redraft.store.dismissals import Dismissals


def check_file(actor: Actor, job: Job) -> Outcome:
    """It needs no engine, and stores nothing."""
    catalog = catalog_of(job)
    plan = make_plan(catalog, Mirror.find(actor, address_of(job)), job.policy.prefer)
    notes = [note for it in plan if (note := _due(it, job.policy))]
    gone = [*catalog.gone, *(catalog.strays if job.policy.prune else ())]
    notes += [Note("error", "gone", name, 0, "The source no longer has it.") for name in gone]
    if not any(it.level == "error" for it in notes) and catalog.updated({}).data != catalog.data:
        notes.append(Note("error", "outdated", "", 0, "The source has changed around its text."))
    notes += _faults(actor, (job.source_lang, job.target_lang), plan)
    notes += strays_note(() if job.policy.prune else catalog.strays)
    return Outcome(None, job.lock, {}, notes)


def _due(it: Planned, policy: Policy) -> Note | None:
    string, record = it.string, it.string.record

    def error(kind: str, message: str) -> Note:
        return Note("error", kind, string.label, string.line, message)

    if it.step is Step.CONFLICT:
        return it.conflict()
    if it.step is Step.PULL:
        return error("reviewed", "The project has a confirmed translation for it.")
    if it.step is Step.TRANSLATE:
        is_current = record and record.source == string.source_digest
        if record and is_current and record.state == "waiting" and policy.withholds:
            return None
        if record and not is_current:
            return error("outdated", "Its source has changed.")
        return error("missing", "It has no translation.")
    if string.has_moved:
        return error("moved", "Its translation still stands under its former key.")
    if it.ours.is_edited:
        return Note(
            "notice", "edited", string.label, string.line, "The next sync learns this edit."
        )
    return None


def _faults(actor: Actor, languages: Languages, plan: Sequence[Planned]) -> Iterator[Note]:
    """Only those that break a program or change the meaning, and that no one has dismissed."""
    strings = [it.string for it in plan if it.ours.text]
    terms = partial(demands, stored_glossary(actor.store, actor.workspace, languages))
    checker = Checker(languages, terms, set(get_args(Check)) - SERIOUS)
    segments = [
        Translated(it.segment.source, it.text or "", it.segment.note, None) for it in strings
    ]
    found = [
        (it, f) for it, each in zip(strings, checker.check_all(segments), strict=True) for f in each
    ]
    dismissed = Dismissals(actor.database, actor.workspace).among([it.id for _, it in found])
    for string, finding in found:
        if finding.id not in dismissed:
            yield Note("error", finding.check, string.label, string.line, finding.message)
