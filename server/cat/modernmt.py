"""ModernMT's cloud API: translating. Teaching is in `modernmt_content`."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from redraft.server.access import Caller, authenticate, bearer_secret
from redraft.server.cat.codes import is_unserved_probe, listed_codes, listed_pairs
from redraft.server.cat.parameters import Sent, batch
from redraft.server.schemas import NBEST_LIMIT, Language, Scope, Text
from redraft.server.service import Served
from redraft.store.memories import Memories
from redraft.store.records import Context

router = APIRouter(prefix="/modernmt")

USER = 1  # The id of every caller, who owns all memories of the key's workspace.

Answer = dict[str, Any]


class Translate(BaseModel):
    q: Text | list[Text]
    source: Language | None = None
    target: Language
    hints: Scope | list[Scope] | None = None  # As in `3,7`.
    context_vector: Scope | None = None  # As in `3:0.9,7:0.2`, the best first.
    alt_translations: int | None = Field(None, ge=0, lt=NBEST_LIMIT)

    def memory(self) -> str:
        """The first memory named, whose post-edits then count as the nearest."""
        hints = ",".join(self.hints) if isinstance(self.hints, list) else self.hints
        return (hints or self.context_vector or "").partition(",")[0].partition(":")[0].strip()


def _caller(request: Request) -> Caller:
    return Caller(
        authenticate(request, request.headers.get("mmt-apikey") or bearer_secret(request))
    )


Calling = Annotated[Caller, Depends(_caller)]


def success(data: object) -> Answer:
    return {"status": 200, "data": data}


@router.get("/translate")
def translate(caller: Calling, sent: Sent, service: Served) -> Answer:
    asked = sent.read(Translate)
    if is_unserved_probe(
        service.pairs(caller.workspace()), batch(asked.q), asked.source, asked.target
    ):
        return success({"translation": asked.q})
    engine, workspace = (
        service.engine(caller.workspace(), asked.source, asked.target),
        caller.workspace(),
    )
    memories = Memories(service.store.database, workspace)
    memory = memories.find(asked.memory()) if asked.memory() else None
    context = Context(workspace, domain=memory.domain if memory else "")
    each = partial(engine.translate, context=context, nbest=1 + (asked.alt_translations or 0))
    with engine.side_by_side(each, texts := batch(asked.q)) as made:
        results = list(made)
    translations = []
    for text, result in zip(texts, results, strict=True):
        data: Answer = {"translation": result.text, "characters": len(text), "billedCharacters": 0}
        if asked.alt_translations:
            data["altTranslations"] = result.alternatives
        if not asked.source:
            data["detectedLanguage"] = engine.model.source_lang
        translations.append(data)
    return success(translations if isinstance(asked.q, list) else translations[0])


@router.get("/translate/languages")
def list_languages(caller: Calling, service: Served) -> Answer:
    return success(listed_codes(service.pairs(caller.workspace())))


@router.get("/languages")
def list_pairs(caller: Calling, service: Served) -> Answer:
    return success(listed_pairs(service.pairs(caller.workspace())))


@router.get("/users/me")
def describe_caller(caller: Calling) -> Answer:
    """MateCat calls this to check a key, and takes none whose plan is not for CAT tools."""
    plan = {"plan": "self-hosted", "planForCatTool": True}
    return success(
        {"id": USER, "name": caller.workspace(), "status": "active", "billingPeriod": plan}
    )
