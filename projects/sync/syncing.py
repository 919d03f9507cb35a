"""Syncing one file in one language.

The project is written first, and the caller writes the file and then the lock. Whatever part of
that is lost, the next sync comes to the same end.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from redraft.engine.exchange.files import is_left, left_warning
from redraft.engine.translate.llm_prompt import BEFORE
from redraft.engine.translate.translation import Translation
from redraft.formats.documents.segment import Edit, Segment
from redraft.formats.documents.updating.catalog import String
from redraft.formats.documents.updating.records import Record, State
from redraft.projects.actor import Actor
from redraft.projects.errors import ConflictError
from redraft.projects.segments import history
from redraft.projects.sync.job import Job, Note, Outcome, Policy
from redraft.projects.sync.lock import write_records
from redraft.projects.sync.merging import GIT, Step, is_machine, is_reviewed, is_typed
from redraft.projects.sync.mirror import Mirror, Offer
from redraft.projects.sync.plan import Planned, address_of, catalog_of, make_plan
from redraft.store.records import Context
from redraft.store.segments import in_batches
from redraft.text.pacing import checkpoint

Progress = Callable[[int, int], None]


def sync_file(actor: Actor, job: Job, progress: Progress = lambda done, total: None) -> Outcome:
    actor = replace(actor, name=GIT)
    actor.pair(job.source_lang, job.target_lang)
    catalog = catalog_of(job)
    mirror = Mirror.following(actor, address_of(job), catalog)
    plan = make_plan(catalog, mirror, job.policy.prefer)
    if not all(it.segment for it in plan):
        raise ConflictError(
            f"another sync has just changed {job.source_name} in the project: sync again"
        )
    run = _Run(mirror, plan, job.policy)
    run.learn(catalog.replaced)  # First, so that the new strings gain by all that people have done.
    run.translate(progress)

    result = catalog.updated(run.edits(), prune=job.policy.prune)
    records = [run.record(n, it) for n, it in enumerate(result.strings)]
    run.counts["removed"] = len(catalog.gone) + len(catalog.strays) * job.policy.prune
    run.counts["conflicts"] = sum(it.step is Step.CONFLICT for it in plan)
    run.counts["waiting"] = sum(it.state == "waiting" for it in records)
    outcome = Outcome(
        None if result.data == catalog.data else result.data,
        write_records(result.records(records)),
        dict(+run.counts),
        [*run.notes, *run.report_conflicts(), *_both_changed(plan), *strays_note(result.strays)],
    )
    # What is pulled is known to be in the repository only once a later sync has seen it there.
    if not any(it.step in (Step.PULL, Step.CONFLICT) for it in plan):
        mirror.settle(job.after(outcome).seal, run.expected)
    return outcome


def strays_note(strays: Sequence[str]) -> Iterator[Note]:
    if strays:
        names = ", ".join(map(repr, strays[:3])) + f" and {len(strays) - 3:,} more" * (
            len(strays) > 3
        )
        yield Note(
            "notice",
            "stray",
            "",
            0,
            f"Kept, though not in the source: {names}. --prune removes them.",
        )


def _both_changed(plan: Sequence[Planned]) -> Iterator[Note]:
    """No file says whether such an edit was made for the old source or for the new one."""
    message = "Its source and its translation have both changed. The translation is kept."
    for it in plan:
        string = it.string
        if it.ours.is_edited and string.record and string.record.source != string.source_digest:
            yield Note("notice", "edited", string.label, string.line, message)


class _Run:
    def __init__(self, mirror: Mirror, plan: list[Planned], policy: Policy) -> None:
        self.mirror, self.plan, self.policy = mirror, plan, policy
        self.counts: Counter[str] = Counter(pulled=sum(it.step is Step.PULL for it in plan))
        self.notes: list[Note] = []
        self.drafts: dict[int, str] = {}  # By index, those that go into the file.
        # By position, each segment's text and whether it is done, unless a colleague changes them.
        self.expected = {
            s.position: (s.work.target, is_reviewed(s)) for it in plan if (s := it.segment)
        }

    def learn(self, replaced: Sequence[Segment]) -> None:
        """From the file's texts, and from those that it has for sources which are no more."""
        pushed = [(it.segment, it.ours) for it in self.plan if it.step is Step.PUSH and it.segment]
        self._offer([Offer(s, it.text or "", it.is_read, it.is_edited) for s, it in pushed])
        self.counts["learned"] = sum(ours.is_read for _, ours in pushed)
        kept = (it for it in self.plan if it.step is Step.KEEP and it.ours.is_read and it.ours.text)
        self.mirror.acknowledge(
            [it.segment for it in kept if it.segment and is_reviewed(it.segment)]
        )
        opened = self.mirror.opened
        for it in replaced:
            context = Context(
                opened.document.workspace,
                opened.document.id,
                GIT,
                msgctxt=it.key,
                plural_form=it.plural_form,
            )
            if not any(
                old.target == it.target for old, _ in opened.engine.matches(it.source, context)
            ):
                opened.engine.learn(it.source, it.target, context)

    def translate(self, progress: Progress) -> None:
        """Each batch is stored in the project, so a sync that is stopped has not been in vain."""
        due = [n for n, it in enumerate(self.plan) if it.step is Step.TRANSLATE]
        stored = {n: draft for n in due if (draft := self._stored_draft(self.plan[n]))}
        new = [n for n in due if n not in stored]
        engine, done, left = self.mirror.opened.engine, itertools.count(1), 0
        progress(0, len(new))
        with engine.side_by_side(
            self._translation, new, lambda _: progress(next(done), len(new))
        ) as made:
            for some in in_batches(due):
                offers = []
                for n in some:
                    checkpoint()
                    segment, draft = self.plan[n].segment, stored.get(n) or next(made)
                    assert segment
                    if n not in stored:
                        left += is_left(segment.source, draft, engine)
                        offers += [] if is_typed(segment) else [Offer(segment, draft.text)]
                    if draft.text.strip() and self.policy.admits(draft.expected_edit_rate):
                        self.drafts[n] = draft.text
                self._offer(offers)
        self.counts["translated"] = len(self.drafts)
        if warning := left_warning(left, len(due)):
            self.notes.append(Note("warning", "untranslated", "", 0, f"{warning}."))

    def edits(self) -> dict[int, Edit]:
        edits = {}
        for n, it in enumerate(self.plan):
            string = it.string
            if it.step is Step.PULL:
                edits[n] = Edit(it.theirs, confirmed=True)
            elif n in self.drafts:
                edits[n] = Edit(self.drafts[n])
            elif it.step is Step.TRANSLATE and string.text not in (None, string.segment.source):
                edits[n] = Edit("")  # The translation of an older source would mislead.
            elif string.has_moved and it.ours.text:
                edits[n] = Edit(it.ours.text, confirmed=it.ours.is_read)
        return edits

    def record(self, index: int, string: String) -> Record:
        """For a string as it has been read back from the new file."""
        it = self.plan[index]
        if it.step is Step.CONFLICT and (old := it.string.record):
            return old._replace(name=string.name)  # So the next sync finds the conflict again.
        state: State = "reviewed" if it.step is Step.PULL or it.ours.is_read else "machine"
        if string.text is None or (it.step is Step.TRANSLATE and index not in self.drafts):
            state = "waiting"
        return Record(string.source_digest, string.digest, state, string.name)

    def report_conflicts(self) -> Iterator[Note]:
        """In the project too, where a comment keeps the file's text."""
        for it in self.plan:
            if it.step is Step.CONFLICT and it.segment:
                comment = f"The repository has another translation: {it.ours.text}"
                if all(
                    e.comment != comment
                    for e in history.entries(self.mirror.opened, it.segment.position)
                ):
                    history.comment(self.mirror.opened, it.segment.position, comment)
                yield replace(it.conflict(), level="warning")

    def _stored_draft(self, it: Planned) -> Translation | None:
        """That of an earlier sync, unless it was taken out of the file or needs a fresh score."""
        record, segment = it.string.record, it.segment
        if record and record.state == "machine" and record.source == it.string.source_digest:
            return None
        is_usable = segment and is_machine(segment) and segment.state != "rejected"
        return Translation(it.theirs) if is_usable and self.policy.max_edit_rate is None else None

    def _translation(self, index: int) -> Translation:
        opened, segment = self.mirror.opened, self.plan[index].segment
        assert segment
        before = [it.string.segment.source for it in self.plan[max(index - BEFORE, 0) : index]]
        return opened.engine.translate(
            segment.source, opened.context(segment), before=before, will_learn=False
        )

    def _offer(self, offers: Sequence[Offer]) -> None:
        self.mirror.take(offers)
        self.expected |= {it.segment.position: (it.text, it.is_read) for it in offers}
