"""From a finished segment to its post-edit, and into the engine."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from redraft.memory.lesson import parse_derived
from redraft.server.editor.opening import OpenDocument
from redraft.store.effort import Share, shares
from redraft.store.records import PostEdit
from redraft.store.saving import Write
from redraft.store.segments import derived_data

_BATCH = 500  # Post-edits in one transaction, so that other writers get their turn.
_EFFORT = "mt", "seconds", "keystrokes", "rating"


def teach(opened: OpenDocument, writes: Sequence[Write], person: str, like: str | None) -> None:
    """`like` names a post-edit that they all repeat, so that none need be aligned again."""
    store, workspace = opened.service.store, opened.document.workspace
    for start in range(0, len(writes), _BATCH):
        batch = writes[start : start + _BATCH]
        ids = [write.segment.postedit for write in batch]
        found = store.find("postedit", [(workspace, id) for id in ids])
        before = {it.id: it for it in found.values() if isinstance(it, PostEdit)}
        spent = shares(store.database, workspace, ids)
        postedits = [
            _postedit(opened, write, person, before.get(id), spent[id])
            for id, write in zip(ids, batch, strict=True)
        ]
        [first, *_] = postedits
        if len(writes) == 1 and not writes[0].cause and first.reviewer is None:
            # The engine still has the search behind its suggestion, and takes a weight step.
            effort = {name: getattr(first, name) for name in _EFFORT}
            opened.engine.learn(first.source, first.target, first.context, id=first.id, **effort)
        else:
            _put(opened, postedits, before, like)


def _postedit(
    opened: OpenDocument, write: Write, person: str, old: PostEdit | None, spent: Sequence[Share]
) -> PostEdit:
    segment, work, is_approval = write.segment, write.work, write.action == "approve"
    target = work.target or ""
    is_same = old is not None and old.target == target
    # A text stays its translator's when it is rated, reviewed, or changed along with many others.
    if old and (is_same or is_approval or write.cause):
        translator = old.context.translator
    elif is_approval and segment.work.target == target:
        translator = segment.author
    else:
        translator = person

    effort: dict[str, Any] = {}
    if old and (is_approval or write.cause):
        effort = {name: getattr(old, name) for name in _EFFORT}
    elif work.seconds or not write.cause:
        others = [share for share in spent if share.person != translator]
        seconds = max(work.seconds - sum(share.seconds for share in others), 0)
        keystrokes = max(work.keystrokes - sum(share.keystrokes for share in others), 0)
        effort = dict(zip(_EFFORT, (work.mt, seconds, keystrokes, work.rating), strict=True))

    reviewer, overruled = (old.reviewer, old.overruled) if old and is_same else (None, None)
    if is_approval:
        wording = (old.overruled or old.target) if old else None
        reviewer, overruled = person, None if wording == target else wording
    context, (source_lang, target_lang) = (
        opened.context(translator, segment),
        opened.engine.model.languages,
    )
    review: dict[str, Any] = {"reviewer": reviewer, "overruled": overruled}
    return PostEdit(
        segment.postedit,
        source_lang,
        target_lang,
        segment.source,
        target,
        context,
        **effort,
        **review,
    )


def _put(
    opened: OpenDocument,
    postedits: Sequence[PostEdit],
    before: dict[str, PostEdit],
    like: str | None,
) -> None:
    engine, workspace = opened.engine, opened.document.workspace
    system, model = engine.replica.system(workspace), engine.model.id
    ids = [*before, *filter(None, [like])]
    known = derived_data(engine.store.database, workspace, ids, model)
    echo = parse_derived(known.get(like or ""))

    def lesson(postedit: PostEdit) -> str:
        old = before.get(postedit.id)
        is_same = old and (old.source, old.target) == (postedit.source, postedit.target)
        if is_same and postedit.id in known:
            return known[postedit.id]
        if echo:  # One edit moves the weights once, however often its text repeats.
            return structs.replace(echo, step={}, draft_kept=None, changes_kept=None).to_json()
        if old:  # What has changed is told from the wording that it replaces.
            return system.derive(replace(postedit, mt=old.target)).to_json()
        return system.align(postedit).to_json()

    engine.replica.put_postedits([(it, {model: lesson(it)}) for it in postedits])
