"""DeepL's API: what is served, and how much of it has been used."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from redraft.language.names import full_name_of
from redraft.language.tags import primary, spelled
from redraft.server.cat.codes import spellings
from redraft.server.cat.deepl.asking import Answer, Calling, has_formality, source_code
from redraft.server.cat.parameters import Sent
from redraft.server.schemas import Name
from redraft.server.service import Served
from redraft.store.usage import Usage

router = APIRouter()

_NO_LIMIT = 10**12  # As DeepL says it. Clients take a limit of zero for one that is reached.
_FEATURES = {
    "translate_text": ("tag_handling", "glossary", "formality", "auto_detection"),
    "translate_document": ("glossary", "formality", "auto_detection"),
    "glossary": (),
}


class Side(BaseModel):
    type: Literal["source", "target"] = "source"


class Resource(BaseModel):
    resource: Name


@router.api_route("/v2/languages", methods=["GET", "POST"])
def list_side(caller: Calling, sent: Sent, service: Served) -> list[Answer]:
    served = service.pairs(caller.workspace())
    if sent.read(Side).type == "source":
        return [_named(it) for it in sorted({source_code(source) for source, _ in served})]
    targets = sorted({it.upper() for _, target in served for it in spellings(target)})
    return [_named(it) | {"supports_formality": has_formality(it.lower())} for it in targets]


@router.get("/v3/languages")
def list_languages(caller: Calling, sent: Sent, service: Served) -> list[Answer]:
    """None for what is not offered, such as `write`."""
    features = _FEATURES.get(sent.read(Resource).resource)
    served = [] if features is None else service.pairs(caller.workspace())
    sources = {primary(source) for source, _ in served}
    targets = {it for _, target in served for it in (spelled(target), *spellings(target)[1:])}
    return [
        {
            "lang": code,
            "name": full_name_of(code),
            "usable_as_source": code in sources,
            "usable_as_target": code in targets,
            "status": "stable",
            "features": {
                it: {"status": "stable"}
                for it in features or ()
                if it != "formality" or has_formality(code)
            },
        }
        for code in sorted(sources | targets)
    ]


@router.get("/v2/glossary-language-pairs")
def list_glossary_pairs(caller: Calling, service: Served) -> Answer:
    pairs = sorted(
        {(primary(source), primary(target)) for source, target in service.pairs(caller.workspace())}
    )
    return {"supported_languages": [{"source_lang": a, "target_lang": b} for a, b in pairs]}


@router.api_route("/v2/usage", methods=["GET", "POST"])
def get_usage(caller: Calling, service: Served) -> Answer:
    count = Usage(service.store.database, caller.workspace()).this_month()
    return {"character_count": count, "character_limit": _NO_LIMIT}


def _named(code: str) -> Answer:
    return {"language": code, "name": full_name_of(code.lower())}
