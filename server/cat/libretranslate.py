"""LibreTranslate's API. A suggestion is a post-edit."""

from typing import Annotated, Any

from babel import Locale
from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from redraft.formats.languages import subtags
from redraft.server.access import Caller, authenticate, bearer_secret
from redraft.server.cat.codes import is_unserved_probe, listed_codes, listed_pairs
from redraft.server.cat.parameters import Sent, batch
from redraft.server.schemas import NBEST_LIMIT, Language, SegmentText, Text
from redraft.server.service import Served
from redraft.store.keys import Rights
from redraft.store.records import Context

router = APIRouter(prefix="/libretranslate")


class Credentials(BaseModel):
    api_key: str | None = None


class LanguagePair(BaseModel):
    source: Language
    target: Language

    def languages(self) -> tuple[str | None, str]:
        """`auto` detects nothing: it stands for the one model with this target."""
        return None if self.source == "auto" else self.source, self.target


class Translate(LanguagePair):
    q: Text | list[Text]
    alternatives: int = Field(0, ge=0, lt=NBEST_LIMIT)


class Suggest(LanguagePair):
    q: SegmentText
    s: SegmentText


def _caller(request: Request, sent: Sent) -> Caller:
    return Caller(authenticate(request, sent.read(Credentials).api_key or bearer_secret(request)))


Calling = Annotated[Caller, Depends(_caller)]


@router.post("/translate")
def translate(caller: Calling, sent: Sent, service: Served) -> dict[str, Any]:
    asked = sent.read(Translate)
    if is_unserved_probe(service, batch(asked.q), asked.source, asked.target):
        return {"translatedText": asked.q}
    engine, context = service.engine(*asked.languages()), Context(caller.workspace())
    results = [engine.translate(q, context, nbest=1 + asked.alternatives) for q in batch(asked.q)]
    answer: dict[str, list[Any]] = {"translatedText": [result.text for result in results]}
    if asked.alternatives:
        answer["alternatives"] = [result.alternatives for result in results]
    if asked.source == "auto":
        assumed = {"language": engine.model.source_lang, "confidence": 0}
        answer["detectedLanguage"] = [assumed] * len(results)
    return answer if isinstance(asked.q, list) else {name: one for name, [one] in answer.items()}


@router.post("/suggest")
def suggest(caller: Calling, sent: Sent, service: Served) -> dict[str, bool]:
    workspace = caller.require(Rights.POSTEDIT).workspace()
    asked = sent.read(Suggest)
    service.engine(*asked.languages()).learn(asked.q, asked.s, Context(workspace))
    return {"success": True}


@router.api_route("/languages", methods=["GET", "POST"])
def list_languages(service: Served) -> list[dict[str, Any]]:
    """Needs no key, since Weblate sends none here."""
    targets = listed_pairs(service)
    names = Locale("en").languages
    return [
        {"code": code, "name": names.get(subtags(code)[0], code), "targets": targets.get(code, [])}
        for code in listed_codes(service)
    ]
