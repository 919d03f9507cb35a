"""Moving an entry into a shared memory, which nothing but this act does for a reader."""

import uuid
from dataclasses import replace

from redraft.projects.actor import Actor
from redraft.projects.errors import ConflictError, NotFoundError
from redraft.projects.memory import forget
from redraft.store.records import Context, Kind, PostEdit, Term
from redraft.store.shares import Shares


def move_entry(actor: Actor, kind: Kind, id: str, to: str, *, keep: bool) -> None:
    """All readers of `to` will get it, so it goes without its document and its people.

    With `keep` it also stays where it is. The caller must have seen to the right to write there.
    """
    store, address = actor.store, (actor.workspace, id)
    with actor.database.write():
        if to not in Shares(actor.database).of(actor.workspace).reads:
            raise NotFoundError(f"this workspace does not read {to}")
        match store.find(kind, [address]).get(address):
            case PostEdit() as old:
                texts = old.source_lang, old.target_lang, old.source, old.target
                own = old.context
                context = Context(to, "", "", own.domain, own.msgctxt, "", own.plural_form)
                name = uuid.uuid5(uuid.NAMESPACE_OID, repr((texts, context))).hex
                store.put_postedits([(PostEdit(name, *texts, context, old.mt), {})])
            case Term() as old:
                [rivals] = store.siblings([term := replace(old, workspace=to, created=None)])
                if clash := next((it for it in rivals if it.id == id and it != term), None):
                    raise ConflictError(f"{to} has this term as “{clash.target}”: change it there")
                store.put_terms([term])
            case _:
                raise NotFoundError("this workspace has no such entry: it may have been deleted")
    if not keep:
        forget(actor, kind, [id])
    actor.engines.catch_up(to)
