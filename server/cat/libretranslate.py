"""LibreTranslate's API. A suggestion is a post-edit."""

import re
from functools import partial
from pathlib import PurePosixPath
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Request, Response, UploadFile
from pydantic import BaseModel, Field

from redraft.engine.exchange.files import translate_file
from redraft.formats.documents.opening import translated_name
from redraft.language.names import name_of
from redraft.server.access import Caller, authenticate, bearer_secret
from redraft.server.cat.codes import is_unserved_probe, listed_codes, listed_pairs
from redraft.server.cat.parameters import Sent, batch
from redraft.server.jobs import Bulk
from redraft.server.schemas import NBEST_LIMIT, Language, SegmentText, Text
from redraft.server.service import Served
from redraft.store.downloads import Downloads
from redraft.store.keys import Rights
from redraft.store.records import Context, check_text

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


class TranslateFile(LanguagePair):
    file: UploadFile


class Suggest(LanguagePair):
    q: SegmentText
    s: SegmentText


def _caller(request: Request, sent: Sent) -> Caller:
    return Caller(authenticate(request, sent.read(Credentials).api_key or bearer_secret(request)))


Calling = Annotated[Caller, Depends(_caller)]


@router.post("/translate")
def translate(caller: Calling, sent: Sent, service: Served) -> dict[str, Any]:
    asked = sent.read(Translate)
    if is_unserved_probe(
        service.pairs(caller.workspace()), batch(asked.q), asked.source, asked.target
    ):
        return {"translatedText": asked.q}
    engine, context = (
        service.engine(caller.workspace(), *asked.languages()),
        Context(caller.workspace()),
    )
    each = partial(engine.translate, context=context, nbest=1 + asked.alternatives)
    with engine.side_by_side(each, batch(asked.q)) as translations:
        results = list(translations)
    answer: dict[str, list[Any]] = {"translatedText": [result.text for result in results]}
    if asked.alternatives:
        answer["alternatives"] = [result.alternatives for result in results]
    if asked.source == "auto":
        assumed = {"language": engine.model.source_lang, "confidence": 0}
        answer["detectedLanguage"] = [assumed] * len(results)
    return answer if isinstance(asked.q, list) else {name: one for name, [one] in answer.items()}


@router.post("/translate_file")
def translate_upload(
    request: Request, caller: Calling, sent: Sent, service: Served, bulk: Bulk
) -> dict[str, str]:
    asked = sent.read(TranslateFile)
    engine, name = service.engine(caller.workspace(), *asked.languages()), asked.file.filename or ""
    context = Context(caller.workspace())
    with bulk.job(context.workspace, "translation", name) as job:
        result = translate_file(engine, asked.file.file.read(), name, context, job.progress)
    path = PurePosixPath(translated_name(name))
    saved_as = re.sub(
        r"[^\w.-]", "_", f"{path.stem}_{engine.model.target_lang}{path.suffix}"[-100:]
    )
    id = Downloads(service.store.database).add(saved_as, result.media_type, result.data)
    return {"translatedFileUrl": str(request.url_for("download_file", id=quote(id)))}


@router.get("/download_file/{id}")
def download_file(id: str, service: Served) -> Response:
    """Needs no key, since clients send none: the address itself is the secret."""
    if not (found := Downloads(service.store.database).get(check_text(id))):
        raise HTTPException(404, "there is no such file: it may have expired")
    disposition = f"attachment; filename*=UTF-8''{quote(id.partition('.')[2])}"
    return Response(found[1], 200, {"content-disposition": disposition}, found[0])


@router.post("/suggest")
def suggest(caller: Calling, sent: Sent, service: Served) -> dict[str, bool]:
    workspace = caller.require(Rights.POSTEDIT).workspace()
    asked = sent.read(Suggest)
    service.engine(caller.workspace(), *asked.languages()).learn(
        asked.q, asked.s, Context(workspace)
    )
    return {"success": True}


@router.api_route("/languages", methods=["GET", "POST"])
def list_languages(service: Served) -> list[dict[str, Any]]:
    """Needs no key, since Weblate sends none here."""
    targets = listed_pairs(service.pairs(None))
    return [
        {"code": code, "name": name_of(code), "targets": targets.get(code, [])}
        for code in listed_codes(service.pairs(None))
    ]
