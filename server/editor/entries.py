"""Editing the memory's entries."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from redraft.language.categories import Gender, PartOfSpeech
from redraft.projects import memory
from redraft.projects.errors import ConflictError
from redraft.server import schemas
from redraft.server.access import MayPostedit
from redraft.server.projects.opening import Acting
from redraft.server.service import Served

router = APIRouter()


class Entry(BaseModel):
    """A post-edit or a term. Only a term has the fields after the first two."""

    model_config = ConfigDict(from_attributes=True)

    source: str
    target: str
    variants: list[str] | None = None
    note: str | None = None
    forbidden: bool | None = None
    untranslatable: bool | None = None
    match_case: bool | None = None
    domain: str | None = None
    sense: int | None = None
    synonyms: list[str] | None = None
    gender: Gender | None = None
    part_of_speech: PartOfSpeech | None = None
    enforced: bool | None = None


Seen = Annotated[list[Entry], Field(description="The entries that the sender agrees to replace.")]


class PostEditChange(BaseModel):
    """A side that is left out stays as it is stored."""

    model_config = ConfigDict(extra="forbid")

    id: schemas.Name
    source: schemas.SegmentText | None = None
    target: schemas.SegmentText | None = None
    seen: Seen


class TermChange(schemas.TermRequest):
    """What is left out stays as it is stored."""

    id: schemas.Name | None = Field(None, description="Of the term that is edited, if any is.")
    new_sense: bool = Field(False, description="Keep the senses that its source has.")
    seen: Seen


class Unseen(schemas.Refusal):
    entry: Entry


class Saved(Entry):
    id: str


@router.put(
    "/postedits",
    response_model=Saved,
    response_model_exclude_none=True,
    responses={409: {"model": Unseen}},
)
def change_postedit(change: PostEditChange, actor: Acting) -> Saved | Response:
    """Change a post-edit's texts. Its scopes and its effort stay."""
    texts = change.model_dump(include={"source", "target"}, exclude_none=True)
    try:
        return Saved.model_validate(memory.change_postedit(actor, change.id, texts, _seen(change)))
    except ConflictError as error:
        return _unseen(error)


@router.put("/terms", response_model=Saved, responses={409: {"model": Unseen}})
def change_term(change: TermChange, caller: MayPostedit, service: Served) -> Saved | Response:
    """Add or edit a term. Unless it is a new sense, it may replace another."""
    actor = caller.actor(service, change.workspace)
    pair = actor.pair(change.source_lang, change.target_lang)
    fields, seen = change.fields(), _seen(change)
    try:
        return Saved.model_validate(
            memory.change_term(actor, pair, change.id, fields, seen, is_new_sense=change.new_sense)
        )
    except ConflictError as error:
        return _unseen(error)


def _seen(change: PostEditChange | TermChange) -> list[memory.Fields]:
    return [it.model_dump(exclude_none=True) for it in change.seen]


def _unseen(error: ConflictError) -> Response:
    body = Unseen(detail=str(error), entry=Entry.model_validate(error.present["entry"]))
    return Response(body.model_dump_json(exclude_none=True), 409, media_type="application/json")
