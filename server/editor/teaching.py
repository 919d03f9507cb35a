"""From a finished segment to its post-edit, and into the engine."""

from collections.abc import Sequence
from typing import Any

from redraft.engine.lessons import learn_all
from redraft.server.editor.opening import OpenDocument
from redraft.store.effort import Share, shares
from redraft.store.records import PostEdit
from redraft.store.saving import Write
from redraft.store.segments import Work, derived_data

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
            model = opened.engine.model.id
            echo = derived_data(store.database, workspace, [like or ""], model).get(like or "")
            lessons = learn_all(opened.engine, postedits, before, echo)
            store.put_postedits(
                [(it, {model: data}) for it, data in zip(postedits, lessons, strict=True)]
            )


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
        effort = {"mt": work.mt, "rating": work.rating} | _share_of(translator, work, spent)

    reviewer, overruled = (old.reviewer, old.overruled) if old and is_same else (None, None)
    if write.restores:
        reviewer, overruled = write.restores
    elif is_approval:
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


def _share_of(translator: str, work: Work, spent: Sequence[Share]) -> dict[str, Any]:
    """A draft that is older than the record of shares has effort that is no one's: it is theirs."""
    own = next((it for it in spent if it.person == translator), Share(translator, 0, 0))
    seconds = round(work.seconds - sum(it.seconds for it in spent), 3)
    keystrokes = work.keystrokes - sum(it.keystrokes for it in spent)
    return {
        "seconds": own.seconds + max(seconds, 0),
        "keystrokes": own.keystrokes + max(keystrokes, 0),
    }
