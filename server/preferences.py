"""How a workspace wants a language pair translated. None of this loads a model."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from redraft.language.address import manners
from redraft.server.access import Caller, MayAdminister, MayPostedit, MayTranslate
from redraft.server.api import NO_QUERY
from redraft.server.schemas import Addressed, Preferences, PreferencesRequest
from redraft.server.service import Served, Service
from redraft.store import preferences
from redraft.store.records import STYLE_GUIDE, STYLE_GUIDE_LIMIT

router = APIRouter()

Wanted = Annotated[Addressed, Query()]


class StyleGuide(BaseModel):
    text: str = Field(max_length=STYLE_GUIDE_LIMIT, description="Empty if there is none.")


class FormsOfAddress(BaseModel):
    formal: str | None
    informal: str | None


class StyleGuideRequest(Addressed, StyleGuide):
    pass


@router.get("/preferences")
def get_preferences(wanted: Wanted, caller: MayTranslate, service: Served) -> Preferences:
    """The workspace's preferences for one language pair."""
    return Preferences.model_validate(_stored(wanted, caller, service).all())


@router.put("/preferences", dependencies=NO_QUERY)
def set_preferences(body: PreferencesRequest, caller: MayPostedit, service: Served) -> Preferences:
    """Set or unset preferences of the workspace, for one language pair."""
    stored = _stored(body, caller, service)
    for name in body.model_fields_set & set(Preferences.model_fields):
        stored.set(name, getattr(body, name))
    return Preferences.model_validate(stored.all())


@router.get("/preferences/address")
def get_forms_of_address(wanted: Wanted, caller: MayTranslate, service: Served) -> FormsOfAddress:
    """How the pair's target language says "you". Both are null where address cannot be set."""
    _, lang = service.pair(
        caller.workspace(wanted.workspace), wanted.source_lang, wanted.target_lang
    )
    formal, informal = known.pair("subject") if (known := manners(lang)) else (None, None)
    return FormsOfAddress(formal=formal, informal=informal)


@router.get("/style-guide")
def get_style_guide(wanted: Wanted, caller: MayPostedit, service: Served) -> StyleGuide:
    """What an LLM is told of the workspace's style, for one language pair."""
    return StyleGuide(text=_stored(wanted, caller, service).all().get(STYLE_GUIDE, ""))


@router.put("/style-guide", dependencies=NO_QUERY)
def set_style_guide(body: StyleGuideRequest, caller: MayAdminister, service: Served) -> StyleGuide:
    """Replace the style guide. An empty text removes it."""
    _stored(body, caller, service).set(STYLE_GUIDE, text := body.text.strip())
    return StyleGuide(text=text)


def _stored(asked: Addressed, caller: Caller, service: Service) -> preferences.Preferences:
    workspace = caller.workspace(asked.workspace)
    pair = service.pair(workspace, asked.source_lang, asked.target_lang)
    return preferences.Preferences(service.store, workspace, pair)
