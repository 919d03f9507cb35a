"""Editing a workspace's post-edits and terms, without destroying what the person has not seen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from redraft.projects.actor import Actor, Languages
from redraft.projects.effort.credit import drop_credit, keep_credit
from redraft.projects.errors import ConflictError, NotFoundError
from redraft.store.records import Kind, PostEdit, Term
from redraft.store.segments import in_batches
from redraft.store.terms import contradicts, contrary_ids, new_term
from redraft.text.errors import InputError

Fields = Mapping[str, Any]  # Some of an entry's fields, by name.

_TERM_FIELDS = "source", "target", "forbidden", "untranslatable", "variants", "note", "match_case"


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
    count = 0
    for some in in_batches(ids):
        with actor.database.write():
            if kind == "postedit":
                drop_credit(actor, some)
            count += actor.store.delete_all(kind, actor.workspace, some)
    actor.engines.catch_up(actor.workspace)
    return count


def put_term(actor: Actor, languages: Languages, fields: Fields) -> Term:
    """Add a term, in place of any of its source. What `fields` does not name is kept."""
    with actor.database.write():
        new, _ = _inheriting(actor, languages, fields)
        actor.store.put_terms([new])
    return new


def change_term(
    actor: Actor, languages: Languages, id: str | None, fields: Fields, seen: Sequence[Fields]
) -> Term:
    """As `put_term`, or with an `id` edit that term. It replaces only terms that are in `seen`."""
    with actor.database.write():
        edited = _find(actor, [id]).get(id) if id else None
        if id and not edited:
            raise _deleted("term")
        kept = {name: getattr(edited, name) for name in _TERM_FIELDS} if edited else {}
        if edited and fields.get("target", edited.target) not in (
            "",
            fields.get("source", edited.source),
        ):
            del kept["untranslatable"]
        elif edited and edited.untranslatable and "target" not in fields:
            del kept["target"]  # It follows the source.
        new, rivals = _inheriting(actor, languages, kept | dict(fields))
        if edited and _clashes(edited, new, fields, seen):
            raise ConflictError("this term was changed meanwhile", entry=edited)
        for rival in rivals:
            if rival.id != id and _loses(rival, new) and not _is_seen(rival, seen):
                raise ConflictError("the glossary has this source term already", entry=rival)
        actor.store.put_terms([new])
        if edited and edited.id != new.id:
            actor.store.delete_term(actor.workspace, edited.id)
    return new


def _inheriting(actor: Actor, languages: Languages, fields: Fields) -> tuple[Term, list[Term]]:
    """The new term, with the note and the variants of those that it replaces, and those terms."""
    given = {"source": "", **fields, "workspace": actor.workspace}
    new = new_term(languages, **given)
    stored = _find(actor, [new.id, *contrary_ids(new)]).values()
    rivals = [it for it in stored if it.id == new.id or contradicts(new, it)]
    for rival in rivals:
        if rival.note:
            given.setdefault("note", rival.note)
        if rival.id == new.id and not (new.forbidden or new.untranslatable):
            given.setdefault("variants", rival.variants)
    return new_term(languages, **given), rivals


def _find(actor: Actor, ids: Sequence[str]) -> dict[str, Term]:
    found = actor.store.find("term", [(actor.workspace, id) for id in ids])
    return {it.id: it for it in found.values() if isinstance(it, Term)}


def _loses(old: Term, new: Term) -> bool:
    is_kept = old.note in ("", new.note) and set(old.variants) <= {new.target, *new.variants}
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
