"""OPUS-CAT's API, as its plugins for Trados, memoQ and OmegaT speak it. A model tag is a domain."""

from bisect import bisect_right
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from redraft.engine.exchange.importing import ImportOptions, import_files
from redraft.engine.translate.translation import Span, Translation
from redraft.formats.file import File
from redraft.formats.languages import subtags
from redraft.server.access import Caller, authenticate, bearer_secret
from redraft.server.cat.parameters import Sent
from redraft.server.schemas import Language, Scope, SegmentText, Text
from redraft.server.service import Served, languages
from redraft.store.keys import Rights
from redraft.store.records import Context
from redraft.text.tokenizer import Token, tokenize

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
    source: SegmentText = Field(validation_alias="Source")
    target: SegmentText = Field(validation_alias="Target")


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
    engine = service.engine(asked.source_lang, asked.target_lang)
    context = Context(caller.workspace(), domain=asked.domain)
    result = engine.translate(asked.input, context, explain=True)
    return {"translation": result.text, **_segmentation(asked.input, result, *languages(engine))}


@router.get("/listsupportedlanguagepairs")
def list_pairs(caller: Calling, service: Served) -> list[str]:
    """A hyphen joins the two codes, so they lose their regions."""
    pairs = (languages(engine) for engine in service.engines)
    return sorted({"-".join(subtags(code)[0] for code in pair) for pair in pairs})


@router.get("/getlanguagepairmodeltags")
def list_tags(caller: Calling, service: Served) -> list[str]:
    return (
        service.store.domains(caller.workspace()) if caller.rights.include(Rights.POSTEDIT) else []
    )


@router.get("/checkmodelstatus")
def check_model(caller: Calling, sent: Sent, service: Served) -> str:
    asked = sent.read(Model)
    engine = service.engine(asked.source_lang, asked.target_lang)
    return f"Redraft is ready to translate {' to '.join(languages(engine))}."


@router.post("/preorderbatch")
def preorder(caller: Calling) -> None:
    """Nothing is translated ahead: it would miss the post-edits still to come."""


@router.post("/customize")
def customize(caller: Calling, sent: Sent, service: Served) -> None:
    workspace = caller.require(Rights.POSTEDIT).workspace()
    job = sent.read(Customize)
    lines = [pair.model_dump_json() for pair in (job.training or []) + (job.validation or [])]
    import_files(
        service.engine(job.source_lang, job.target_lang).replica,
        [File("pairs.jsonl", "\n".join(lines).encode())],
        ImportOptions(workspace=workspace, domain=job.domain),
    )


def _segmentation(
    text: str, result: Translation, source_lang: str, target_lang: str
) -> dict[str, Any]:
    """The tokens and links by which a plugin places tags. With no link, it must get none."""
    source, target = tokenize(text, source_lang), tokenize(result.text, target_lang)
    links = sorted(
        {(_index(source, link.source), _index(target, link.target)) for link in result.alignment}
    )
    if not links:
        return {}
    aligned: dict[int, list[int]] = {}
    for i, j in links:
        aligned.setdefault(i, []).append(j)
    return {
        "SegmentedSourceSentence": _pieces(source),
        "SegmentedTranslation": _pieces(target),
        "SegmentedAlignmentSourceToTarget": aligned,
        "AlignmentString": " ".join(f"{i}-{j}" for i, j in links),
    }


def _index(tokens: list[Token], span: Span) -> int:
    return max(bisect_right(tokens, span[0], key=lambda token: token.start) - 1, 0)


def _pieces(tokens: list[Token]) -> list[str]:
    """As SentencePiece writes them. The plugin joins these to make its translation."""
    pieces = [(token.space + token.surface).replace(" ", "▁") for token in tokens]
    return ["▁" + pieces[0].removeprefix("▁"), *pieces[1:]]
