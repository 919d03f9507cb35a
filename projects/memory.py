"""Editing a workspace's post-edits and terms, without destroying what the person has not seen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from redraft.projects.actor import Actor, Languages
from redraft.projects.effort.credit import drop_credit, keep_credit
from redraft.projects.errors import ConflictError, NotFoundError
from redraft.store.records import Kind, PostEdit, Term
from redraft.store.segments import in_batches
from redraft.store.terms import contradicts, is_beside, legacy, new_term
from redraft.text.errors import InputError

Fields = Mapping[str, Any]  # Some of an entry's fields, by name.

_TERM_FIELDS = (
    *("source", "target", "forbidden", "untranslatable", "variants", "note", "match_case"),
    *("domain", "sense", "synonyms", "gender", "part_of_speech", "enforced"),
)


def change_postedit(actor: Actor, id: str, texts: Fields, seen: Sequence[Fields]) -> PostEdit:
    """Change its `source` or `target`. `seen` are the entries that the person agrees to replace."""

    def plan() -> tuple[PostEdit, PostEdit]:
        if (old := actor.store.get_postedit(actor.workspace, id)) is None:
            raise _deleted("post-edit")
        new = replace(old, **texts)
        if new != old and not _is_seen(old, seen):
            raise ConflictError("this post-edit was changed meanwhile", entry=old)
        # An approval is of one wording, and a change ends it.
        return old, old if new == old else replace(new, reviewer=None, overruled=None, created=None)

    old, new = plan()
    if new == old:
        return old
    if not (new.source.strip() and new.target.strip()):
        raise InputError("neither side of a post-edit can be empty")
    engine = actor.engine(old.source_lang, old.target_lang)
    lesson = {engine.model.id: engine.derive(new)}
    with actor.database.write():
        old, latest = plan()
        keep_credit(actor, old)
        actor.store.put_postedits([(latest, lesson if latest == new else {})])
    engine.catch_up(actor.workspace)
    return latest


def forget(actor: Actor, kind: Kind, ids: Sequence[str]) -> int:
    """Forget records of any language pair, even of one that is no longer served. Counts them."""
    forgotten = 0
    for some in in_batches(ids):
        with actor.database.write():
            if kind == "postedit":
                drop_credit(actor, some)
            forgotten += actor.store.delete_all(kind, actor.workspace, some)
    actor.engines.catch_up(actor.workspace)
    return forgotten


def put_term(actor: Actor, languages: Languages, fields: Fields) -> Term:
    """Add a term, in place of the `sense` that it names, or else of all that its domain has.

    What `fields` does not name is kept.
    """
    with actor.database.write():
        new, rivals = _inheriting(actor, languages, fields)
        _replace(actor, rivals, new)
    return new


def change_term(
    actor: Actor,
    languages: Languages,
    id: str | None,
    fields: Fields,
    seen: Sequence[Fields],
    *,
    is_new_sense: bool = False,
) -> Term:
    """As `put_term`, or with an `id` edit that term. It replaces only terms that are in `seen`.

    With `is_new_sense` it replaces no sense, and takes the first number that is free.
    """
    with actor.database.write():
        found = actor.store.find("term", [(actor.workspace, id)] if id else []).values()
        edited = next((it for it in found if isinstance(it, Term)), None)
        if id and not edited:
            raise _deleted("term")
        given = (_kept(edited, fields) if edited else {}) | dict(fields)
        if is_new_sense:
            given["sense"] = _free_sense(actor, _new_term(actor, languages, given), id)
        new, rivals = _inheriting(actor, languages, given)
        if edited and _clashes(edited, new, fields, seen):
            raise ConflictError("this term was changed meanwhile", entry=edited)
        for rival in rivals:
            if rival.id != id and _loses(rival, new) and not _is_seen(rival, seen):
                raise ConflictError("the glossary has this source term already", entry=rival)
        _replace(actor, [*rivals, *filter(None, [edited])], new)
    return new


def _kept(edited: Term, fields: Fields) -> dict[str, Any]:
    """What a term keeps through an edit, unless the edit names it."""
    kept = {name: getattr(edited, name) for name in _TERM_FIELDS}
    if fields.get("target", edited.target) not in ("", fields.get("source", edited.source)):
        del kept["untranslatable"]
    elif edited.untranslatable and "target" not in fields:
        del kept["target"]  # It follows the source.
    if fields.get("target", edited.target) != edited.target:
        del kept["gender"]
    if fields.get("forbidden"):
        del kept["enforced"]
    return kept


def _new_term(actor: Actor, languages: Languages, fields: Fields) -> Term:
    return new_term(languages, **{"source": "", **fields, "workspace": actor.workspace})


def _free_sense(actor: Actor, term: Term, edited: str | None) -> int:
    [siblings] = actor.store.siblings([term])
    taken = {it.sense for it in siblings if is_beside(it, term) and it.id != edited}
    return next(sense for sense in count(1) if sense not in taken)


def _inheriting(actor: Actor, languages: Languages, fields: Fields) -> tuple[Term, list[Term]]:
    """The new term, with what it leaves unsaid of those that it replaces, and those terms."""
    new = _new_term(actor, languages, fields)
    [siblings] = actor.store.siblings([new])
    rivals = [
        it
        for it in siblings
        if it.id == new.id or contradicts(new, it) or (is_beside(it, new) and "sense" not in fields)
    ]
    closest = max(rivals, key=lambda it: (it.target == new.target, it.id == new.id), default=None)
    inherited = legacy(closest, new) if closest else {}
    return _new_term(actor, languages, inherited | dict(fields)), rivals


def _replace(actor: Actor, old: Sequence[Term], new: Term) -> None:
    actor.store.put_terms([new])
    if ids := [it.id for it in old if it.id != new.id]:
        actor.store.delete_all("term", actor.workspace, ids)


def _loses(old: Term, new: Term) -> bool:
    is_kept = (
        old.note in ("", new.note)
        and set(old.variants) <= {new.target, *new.variants}
        and set(old.synonyms) <= set(new.synonyms)
    )
    return not is_kept or (old.target, old.forbidden) != (new.target, new.forbidden)


def _clashes(stored: Term, new: Term, fields: Fields, seen: Sequence[Fields]) -> bool:
    """Whether the change would overwrite a value that is neither what was seen nor the new one."""
    changed = [name for name in fields if getattr(stored, name) != getattr(new, name)]
    return bool(changed) and not any(_agrees(stored, it, changed) for it in seen)


def _is_seen(entry: PostEdit | Term, seen: Sequence[Fields]) -> bool:
    return any(_agrees(entry, it, list(it)) for it in seen)


def _agrees(entry: PostEdit | Term, seen: Fields, names: Sequence[str]) -> bool:
    def value(name: str) -> object:
        return list(it) if isinstance(it := getattr(entry, name, seen[name]), tuple) else it

    return all(value(name) == seen[name] for name in names if name in seen)


def _deleted(noun: str) -> NotFoundError:
    return NotFoundError(f"this {noun} was deleted meanwhile, so it was not saved")
