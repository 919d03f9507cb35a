"""OPUS-CAT's API, as its plugins for Trados, memoQ and OmegaT speak it. A model tag is a domain."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from redraft.engine.exchange.importing import ImportOptions, import_files
from redraft.formats.file import File
from redraft.language.tags import subtags
from redraft.server.access import Caller, authenticate, bearer_secret
from redraft.server.cat.codes import listed_pairs
from redraft.server.cat.opuscat_tags import as_tags, describe
from redraft.server.cat.parameters import Sent
from redraft.server.imports import undone_if_cancelled
from redraft.server.jobs import Bulk
from redraft.server.schemas import Language, Scope, Text
from redraft.server.service import Served, languages
from redraft.store.keys import Rights
from redraft.store.records import Context

router = APIRouter(prefix="/mtrestservice")


class Model(BaseModel):
    source_lang: Language | None = Field(None, alias="srcLangCode")
    target_lang: Language | None = Field(None, alias="trgLangCode")
    tag: Scope = Field("", alias="modelTag")

    @property
    def domain(self) -> str:
        return self.tag.strip('"')  # For no tag, memoQ sends two quotation marks.


class Translate(Model):
    input: Text = ""


class ParallelSentence(BaseModel):
    """The plugin ignores our answer, so one unfit pair must not keep the others out."""

    source: str | None = Field(None, validation_alias="Source")
    target: str | None = Field(None, validation_alias="Target")

    def line(self) -> str:
        sides = self.model_dump().items()
        return json.dumps({side: as_tags(text or "").replace("\0", "") for side, text in sides})


class Customize(Model):
    # The plugin holds 200 pairs back to validate on. Here they are as good as the rest.
    training: list[ParallelSentence] | None = Field(None, alias="Input")
    validation: list[ParallelSentence] | None = Field(None, alias="Validation")


def _caller(request: Request) -> Caller:
    token = request.query_params.get("tokenCode", "0")  # The plugins always send 0.
    return Caller(authenticate(request, bearer_secret(request) if token == "0" else token))


Calling = Annotated[Caller, Depends(_caller)]


@router.get("/translatejson")
@router.post("/translatepost")
def translate(caller: Calling, sent: Sent, service: Served) -> dict[str, Any]:
    asked = sent.read(Translate)
    engine = service.engine(caller.workspace(), asked.source_lang, asked.target_lang)
    context = Context(caller.workspace(), domain=asked.domain)
    source = as_tags(asked.input)
    return describe(source, engine.translate(source, context, explain=True), languages(engine))


@router.get("/listsupportedlanguagepairs")
def list_pairs(caller: Calling, service: Served) -> list[str]:
    """A hyphen joins the two codes, so they lose their regions."""
    pairs = [
        (source, t)
        for source, targets in listed_pairs(service.pairs(caller.workspace())).items()
        for t in targets
    ]
    return sorted({"-".join(subtags(code)[0] for code in pair) for pair in pairs})


@router.get("/getlanguagepairmodeltags")
def list_tags(caller: Calling, service: Served) -> list[str]:
    return (
        service.store.domains(caller.workspace()) if caller.rights.include(Rights.POSTEDIT) else []
    )


@router.get("/checkmodelstatus")
def check_model(caller: Calling, sent: Sent, service: Served) -> str:
    asked = sent.read(Model)
    engine = service.engine(caller.workspace(), asked.source_lang, asked.target_lang)
    return f"Redraft is ready to translate {' to '.join(languages(engine))}."


@router.post("/preorderbatch")
def preorder(caller: Calling) -> None:
    """Nothing is translated ahead: it would miss the post-edits still to come."""


@router.post("/customize")
def customize(caller: Calling, sent: Sent, service: Served, bulk: Bulk) -> None:
    workspace = caller.require(Rights.POSTEDIT).workspace()
    asked = sent.read(Customize)
    engine = service.engine(caller.workspace(), asked.source_lang, asked.target_lang)
    with (
        bulk.job(workspace, "import") as job,
        undone_if_cancelled(bulk, service, workspace, job.id),
    ):
        lines = [pair.line() for pair in (asked.training or []) + (asked.validation or [])]
        options = ImportOptions(workspace=workspace, domain=asked.domain, id=job.id)
        import_files(
            engine, [File("pairs.jsonl", "\n".join(lines).encode())], options, job.progress
        )
