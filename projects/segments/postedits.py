"""The post-edit that a finished segment is learned as, and what the engine derives from it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from redraft.engine import Engine
from redraft.engine.lessons import learn_all
from redraft.projects.actor import Actor
from redraft.projects.segments.write import Credit, Write
from redraft.store.effort import Share, Shares
from redraft.store.records import PostEdit
from redraft.store.segments import derived_data

_EFFORT = "mt", "seconds", "keystrokes", "rating"


class Lessons:
    """What the engines derive from the post-edits that an act is expected to write."""

    def __init__(self, actor: Actor, writes: Sequence[Write]) -> None:
        self._old = stored_postedits(actor, writes)
        self._new = postedits_of(actor, writes, self._old)
        self._derived: dict[str, dict[str, str]] = {}  # By post-edit, and then by model.
        groups: defaultdict[tuple[Engine, str | None], list[PostEdit]] = defaultdict(list)
        for write in writes:
            postedit = self._new.get(id := write.segment.postedit)
            if postedit is None or postedit == self._old.get(id):
                continue
            engine = write.opened.engine
            if not write.cause and postedit.reviewer is None:
                # The engine still has the search behind its suggestion, and takes a weight step.
                self._derived[id] = {engine.model.id: engine.derive(postedit)}
            else:
                groups[engine, write.repeats].append(postedit)
        # A repetition takes over the lesson of the segment that it follows, so leaders go first.
        for engine, leader in sorted(groups, key=lambda it: it[1] is not None):
            self._derive_all(engine, groups[engine, leader], leader)

    def of(self, postedit: PostEdit) -> dict[str, str]:
        """What was derived from a post-edit, by model.

        It is empty if a colleague's act has changed the plan since. Engines then derive it later.
        """
        expected = self._new.get(postedit.id)
        is_expected = expected is not None and expected.target == postedit.target
        return self._derived.get(postedit.id, {}) if is_expected else {}

    def _derive_all(self, engine: Engine, postedits: list[PostEdit], leader: str | None) -> None:
        model, like = engine.model.id, None
        if leader in self._derived:
            like = self._derived[leader][model]
        elif leader:
            workspace = postedits[0].workspace
            like = derived_data(engine.store.database, workspace, [leader], model).get(leader)
        before = {it.id: self._old[it.id] for it in postedits if it.id in self._old}
        for it, data in zip(postedits, learn_all(engine, postedits, before, like), strict=True):
            self._derived[it.id] = {model: data}


def stored_postedits(actor: Actor, writes: Sequence[Write]) -> dict[str, PostEdit]:
    """The post-edits that the segments have now, by id."""
    addresses = [(actor.workspace, it.segment.postedit) for it in writes if it.segment.learned]
    found = actor.store.find("postedit", addresses) if addresses else {}
    return {it.id: it for it in found.values() if isinstance(it, PostEdit)}


def postedits_of(
    actor: Actor, writes: Sequence[Write], old: Mapping[str, PostEdit]
) -> dict[str, PostEdit]:
    """The post-edits that the segments are to have, by id."""
    teaching = {it.segment.postedit: it for it in writes if it.teaches}
    shares = Shares(actor.database, actor.workspace).of(list(teaching))
    return {id: _postedit(write, old.get(id), shares[id]) for id, write in teaching.items()}


def _postedit(write: Write, old: PostEdit | None, shares: Mapping[str, Share]) -> PostEdit:
    opened, segment, work = write.opened, write.segment, write.work
    translator, reviewer, overruled = _people(write, old)
    effort: dict[str, Any] = {}
    # A post-edit records its translator's effort, which no approval or change in bulk alters.
    if old and (write.action == "approve" or write.cause):
        effort = {name: getattr(old, name) for name in _EFFORT}
    elif work.seconds or not write.cause:
        share = shares.get(translator) or Share(segment.postedit, translator, opened.document.id)
        if translator == opened.actor.name:
            share = write.spent_by(share)
        effort = {"mt": work.mt, "seconds": share.seconds, "keystrokes": share.keystrokes}
        effort["rating"] = work.rating
    texts = segment.source, work.target or ""
    return PostEdit(
        *(segment.postedit, *opened.engine.model.languages, *texts),
        opened.context(segment, translator),
        **effort,
        reviewer=reviewer,
        overruled=overruled,
    )


def _people(write: Write, old: PostEdit | None) -> Credit:
    """Whom the new post-edit names, given the `old` one that it replaces."""
    if write.restores and write.restores.learned:
        return write.restores.learned
    person, target = write.opened.actor.name, write.work.target
    if write.action == "approve":
        if old is None:
            return Credit(person if write.changes_text else write.segment.author, person, None)
        wording = old.overruled or old.target
        return Credit(old.context.translator, person, None if wording == target else wording)
    if old and old.target == target:
        return Credit(old.context.translator, old.reviewer, old.overruled)
    # A text stays its translator's when it is changed along with many others.
    return Credit(old.context.translator if old and write.cause else person, None, None)
