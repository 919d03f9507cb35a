"""Editing the memory's entries, without destroying a text that the sender has not seen."""

from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, ConfigDict, Field

from redraft.server import schemas
from redraft.server.access import MayPostedit
from redraft.server.service import Served, languages
from redraft.store.records import PostEdit, Term
from redraft.store.terms import new_term

if TYPE_CHECKING:
    from redraft.engine import Engine

router = APIRouter()

_ALL = 2**31 - 1
_TERM_FIELDS = set(schemas.TermRequest.model_fields) - set(schemas.Scoped.model_fields)


class Pair(BaseModel):
    source: str
    target: str


Seen = Annotated[list[Pair], Field(description="The entries that the sender agrees to replace.")]


class PostEditChange(BaseModel):
    """A side that is left out stays as it is stored."""

    model_config = ConfigDict(extra="forbid")

    id: schemas.Name
    source: schemas.SegmentText | None = None
    target: schemas.SegmentText | None = None
    seen: Seen


class TermChange(schemas.TermRequest):
    """Of a term that is edited, what is left out stays as it is stored."""

    id: schemas.Name | None = Field(None, description="Of the term that is edited, if any is.")
    seen: Seen


class Unseen(schemas.Refusal):
    entry: Pair


class Saved(Pair):
    id: str


@router.put("/postedits", response_model=Saved, responses={409: {"model": Unseen}})
def change_postedit(
    change: PostEditChange, caller: MayPostedit, service: Served
) -> Saved | Response:
    """Change a post-edit's texts. Its scopes and its effort stay."""
    stored = service.store.get_postedit(caller.workspace(), change.id)
    if stored is None:
        raise _deleted("post-edit")
    new = _pair(stored).model_copy(
        update=change.model_dump(include={"source", "target"}, exclude_none=True)
    )
    if _pair(stored) not in [new, *change.seen]:
        return _unseen(stored, "this post-edit was changed meanwhile")
    if new == _pair(stored):  # Learning it again would end its approval.
        return Saved(id=stored.id, **new.model_dump())
    kept = {
        name: getattr(stored, name) for name in ("mt", "draft", "seconds", "keystrokes", "rating")
    }
    engine = service.engine(stored.source_lang, stored.target_lang)
    id = engine.learn(new.source, new.target, stored.context, id=stored.id, **kept)
    return Saved(id=id, **new.model_dump())


@router.put("/terms", response_model=Saved, responses={409: {"model": Unseen}})
def change_term(change: TermChange, caller: MayPostedit, service: Served) -> Saved | Response:
    """Add or edit a term. A source has one target, so this may replace another term."""
    workspace = caller.workspace(change.workspace)
    engine = service.engine(change.source_lang, change.target_lang)
    sources = {change.source.strip(), *(pair.source for pair in change.seen)}
    stored = {term.id: term for source in sources for term in _terms_of(source, workspace, engine)}
    edited = stored.get(change.id or "")
    if change.id and not edited:
        raise _deleted("term")

    fields = {name: getattr(edited, name) for name in _TERM_FIELDS} if edited else {"source": ""}
    if change.source.strip() != change.target.strip():
        fields.pop("untranslatable", None)
    fields |= change.model_dump(include=_TERM_FIELDS, exclude_unset=True)
    new = new_term(languages(engine), workspace=workspace, **fields)

    agreed = [_pair(new), *change.seen]
    if edited and _pair(edited) not in agreed:
        return _unseen(edited, "this term was changed meanwhile")
    if (rival := stored.get(new.id)) and _pair(rival) not in agreed:
        return _unseen(rival, "the glossary has this source term already")
    service.store.put_terms([new])
    if edited and edited.id != new.id:
        engine.remove_term(edited.id, workspace)
    return Saved(id=new.id, source=new.source, target=new.target)


def _terms_of(source: str, workspace: str, engine: "Engine") -> list[Term]:
    found, _ = engine.store.list_terms(
        workspace, limit=_ALL, query=source, languages=languages(engine)
    )
    return [term for term in found if term.source == source]


def _pair(entry: PostEdit | Term) -> Pair:
    return Pair(source=entry.source, target=entry.target)


def _unseen(entry: PostEdit | Term, cause: str) -> Response:
    body = Unseen(detail=cause, entry=_pair(entry))
    return Response(body.model_dump_json(), 409, media_type="application/json")


def _deleted(noun: str) -> HTTPException:
    return HTTPException(404, f"this {noun} was deleted meanwhile, so it was not saved")
