"""What post-edits teach that no translator has just typed: reviewed, repeated or replaced ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from redraft.engine.engine import Engine
from redraft.memory.lesson import Derived, parse_derived
from redraft.store.records import PostEdit
from redraft.store.segments import derived_data


def learn_all(
    engine: Engine, postedits: Sequence[PostEdit], before: Mapping[str, PostEdit], like: str | None
) -> list[str]:
    """What each post-edit teaches, as `Engine.derive` gives it. Nothing is stored yet.

    The caller stores them in the transaction that also changes their segments.

    Args:
        engine: That of their language pair.
        postedits: All of one workspace.
        before: By id, the stored post-edits that they replace.
        like: What was derived from a post-edit that they all repeat, so that none need aligning.
    """
    workspace, model = postedits[0].workspace, engine.model.id
    system = engine.system(workspace)
    known = derived_data(engine.store.database, workspace, list(before), model)
    echo = parse_derived(like)

    def lesson(postedit: PostEdit) -> Derived:
        old, taught = before.get(postedit.id), parse_derived(known.get(postedit.id))
        if old and taught and (old.source, old.target) == (postedit.source, postedit.target):
            return taught
        if echo:  # One edit moves the weights once, however often its text repeats.
            return structs.replace(echo, step={}, trials=(), outcome=None)
        if old is None:
            return system.align(postedit)
        # What is corrected now is the wording that it replaces.
        corrected = system.derive(replace(postedit, mt=old.target, draft=None))
        return _on_top_of(taught, corrected) if taught else corrected

    return [lesson(it).to_json() for it in postedits]


def _on_top_of(first: Derived, second: Derived) -> Derived:
    """The translator's own corrections still hold, as far as the second edit has kept them."""
    if first.source != second.source or not first.draft:
        return second
    words = {first.target[j] for j in first.changed}
    changed = (j for j, form in enumerate(second.target) if form in words or j in second.changed)
    # Where the second edit has changed a word, what it rejected is the first edit's word.
    earlier = second if second.changed else first
    return structs.replace(
        second,
        draft=earlier.draft,
        draft_links=earlier.draft_links,
        changed=tuple(changed),
        guessed=tuple(sorted({*first.guessed, *second.guessed})),
        deliberate=earlier.deliberate,
        edits=earlier.edits,
        trials=second.trials or first.trials,
        respellings=tuple(dict.fromkeys((*first.respellings, *second.respellings))),
    )
