"""What an import does with each record, given what the store holds already."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from redraft.engine.exchange.import_records import Incoming
from redraft.engine.exchange.import_terms import Listing
from redraft.store.log import Address
from redraft.store.records import Kind, PostEdit, Preference, Record, Term
from redraft.store.store import Store
from redraft.store.terms import as_sense, contradicts, is_beside, legacy

KNOWN = "already known"
NEWER_HERE = "changed here since the file was written, so the newer text stays"

_KINDS: dict[Kind, type] = {"postedit": PostEdit, "term": Term, "preference": Preference}


@dataclass(slots=True)  # A frozen one is slow to make.
class Step:
    item: Incoming
    record: Record  # What to store, unless it is skipped.
    replaces: Record | None = None
    skipped: str = ""  # The reason.
    stale: bool = False  # What it replaces is a correction of this very record.


def plan(store: Store, batch: Sequence[Incoming], *, overwrite: bool) -> Iterator[Step]:
    """Nothing is changed yet."""
    for kind, type_ in _KINDS.items():
        items = [item for item in batch if isinstance(item.record, type_)]
        if not items:
            continue
        if kind == "term":
            steps = list(_term_steps(store, items))
        else:
            stored = store.find(kind, {(i.record.workspace, id) for i in items for id in _ids(i)})
            steps = [_step(item, stored) for item in items]
        # The first release's exports have no dates: any correction here may be the later one.
        ours = (step for step in steps if step.item.exported_id or step.item.restored)
        undated = [step.replaces for step in ours if not _date(step.item.record)]
        revised = store.revised(kind, [(old.workspace, old.id) for old in undated if old])
        for step in steps:
            is_kept = not overwrite and _is_newer_here(step, revised)
            yield replace(step, skipped=NEWER_HERE) if is_kept else step


def _is_newer_here(step: Step, revised: set[Address]) -> bool:
    if (old := step.replaces) is None:
        return False
    there, here = _date(step.item.record), _date(old)
    if there and here:
        return here > there
    return step.stale or (old.workspace, old.id) in revised


def _ids(item: Incoming) -> list[str]:
    """Under which the store may hold something that this record repeats or replaces."""
    return list(filter(None, [item.record.id, item.exported_id, item.plain_id]))


def _step(item: Incoming, stored: Mapping[Address, Record]) -> Step:
    record = item.record
    if isinstance(record, PostEdit) and not item.restored:
        return _postedit_step(item, record, stored)
    old = stored.get((record.workspace, record.id))
    if (
        item.is_unvouched
        and isinstance(old, PostEdit)
        and isinstance(record, PostEdit)
        and (old.source, old.target) == (record.source, record.target)
    ):  # Its approval here stands.
        record = replace(record, reviewer=old.reviewer, overruled=old.overruled)
    return Step(item, record, skipped=KNOWN) if old == record else Step(item, record, old)


def _term_steps(store: Store, items: Sequence[Incoming]) -> Iterator[Step]:
    terms = [(item, item.record) for item in items if isinstance(item.record, Term)]
    for (item, new), siblings in zip(terms, store.siblings([it for _, it in terms]), strict=True):
        if item.listing:
            new = _in_glossary(new, item.listing, siblings)
        old = next((it for it in siblings if it.id == new.id), None)
        if old == new:
            yield Step(item, new, skipped=KNOWN)
            continue
        old = old or next((it for it in siblings if contradicts(new, it)), None)
        if old and not item.restored:
            new = replace(new, created=_edited_at(new, old))
        yield Step(item, new, old)


def _in_glossary(new: Term, listing: Listing, siblings: Sequence[Term]) -> Term:
    """The term as the sense that it revises, with what the file leaves unsaid of that.

    A file of two columns says nothing of notes and variants, and must not erase them.
    """
    senses = [it for it in siblings if it.id == new.id or is_beside(it, new)]
    old = next((it for it in senses if it.target == new.target), None)
    if old and old.id != new.id and listing.is_sole and not listing.sense:
        new = as_sense(new, old.sense)
    old = next((it for it in senses if it.id == new.id), old)
    if not old or (old.target != new.target and (len(senses) > 1 or not listing.is_sole)):
        return new
    unsaid = {name: it for name, it in legacy(old, new).items() if not getattr(new, name)}
    return replace(
        new, **unsaid, enforced=old.enforced if listing.enforced is None else new.enforced
    )


def _postedit_step(item: Incoming, new: PostEdit, stored: Mapping[Address, Record]) -> Step:
    def at(id: str) -> PostEdit | None:
        record = stored.get((new.workspace, id))
        return record if isinstance(record, PostEdit) else None

    # An export that comes back corrects the post-edits that it came from, and repeats none.
    # But another store's post-edit may happen to have the same id.
    old = at(item.exported_id)
    if old and (old.source, old.target_lang) == (new.source, new.target_lang):
        if (old.target, old.context) == (new.target, new.context):
            return Step(item, new, skipped=KNOWN)
        edited = replace(old, target=new.target, context=new.context, origin=new.origin)
        if new.target != old.target:  # An approval is of one wording.
            edited = replace(edited, reviewer=None, overruled=None)
        return Step(item, replace(edited, created=_edited_at(new, old)), old)
    is_free = item.exported_id and old is None

    plain = at(item.plain_id)
    old = at(new.id) or (plain if plain and _string(plain) <= _string(new) else None)
    if old is None:
        return Step(item, replace(new, id=item.exported_id) if is_free else new)
    if (old.source, old.target) != (new.source, new.target):  # Its id stays when it is corrected.
        return Step(item, replace(new, id=old.id, created=_edited_at(new, old)), old, stale=True)
    confirmed_again = new.created and old.created and new.created > old.created
    if confirmed_again or _string(old) < _string(new):
        return Step(item, replace(new, id=old.id))
    return Step(item, new, skipped=KNOWN)


def _string(postedit: PostEdit) -> set[str]:
    """What is known of the string that it translates: its key, and its plural form."""
    return {postedit.context.msgctxt, postedit.context.plural_form} - {""}


def _edited_at(new: PostEdit | Term, old: Record) -> datetime | None:
    """A row that was edited by hand still has the date of its export, so it counts from now."""
    before = _date(old)
    return new.created if new.created and before and new.created > before else None


def _date(record: Record) -> datetime | None:
    return None if isinstance(record, Preference) else record.created
