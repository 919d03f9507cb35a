"""ModernMT's cloud API: teaching a memory translations and terms.

All is learned before the answer is sent, so an import job is born finished, and its id holds all
that there is to say of it.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from itertools import permutations
from typing import Literal

from fastapi import APIRouter, HTTPException, UploadFile
from pydantic import AliasChoices, BaseModel, Field

from redraft.engine.exchange.import_terms import merge_terms, read_term
from redraft.engine.exchange.importing import ImportOptions, import_files
from redraft.engine.pairs.plan import Languages
from redraft.formats.file import File
from redraft.formats.memories.corpus import read_bitext
from redraft.formats.reading import Reading
from redraft.formats.unit import Unit
from redraft.language.tags import matches
from redraft.server.cat.modernmt import Answer, Calling, success
from redraft.server.cat.modernmt_memories import Connected, Named, Own, References
from redraft.server.cat.parameters import Sent
from redraft.server.imports import undone_if_cancelled
from redraft.server.jobs import Bulk
from redraft.server.schemas import Language, Name, Phrase, SegmentText
from redraft.server.service import Served, Service, languages
from redraft.store.records import Context
from redraft.text.errors import InputError

router = APIRouter(prefix="/modernmt")


class Content(BaseModel):
    source: Language
    target: Language
    sentence: SegmentText
    translation: SegmentText
    tuid: Name | None = None


class Upload(BaseModel):
    file: UploadFile = Field(validation_alias=AliasChoices("tmx", "csv"))
    compression: Literal["gzip"] | None = None

    def open(self, name: str) -> File:
        return File(f"{name}.gz" if self.compression else name, self.file.file.read())


class GlossaryTerm(BaseModel):
    term: Phrase
    language: Language


class Glossary(BaseModel):
    type: Literal["unidirectional", "equivalent"] = "unidirectional"
    terms: list[GlossaryTerm] = Field([], max_length=100)


@router.post("/memories/content")
def teach_several(memories: Own, sent: Sent, service: Served) -> Answer:
    """A workspace's post-edits all count, so one copy serves every memory named."""
    content = sent.read(Content)
    memory = next(iter(sent.read(References).connect(memories)), None)
    _learn(service, content, Context(memories.workspace, domain=memory.domain if memory else ""))
    return _job(memory.id if memory else 0, 1)


@router.api_route("/memories/{reference}/content", methods=["POST", "PUT"])
def teach(
    caller: Calling, memory: Connected, memories: Own, sent: Sent, service: Served, bulk: Bulk
) -> Answer:
    if "tmx" not in sent.values:
        _learn(service, sent.read(Content), Context(memories.workspace, domain=memory.domain))
        return _job(memory.id, 1)
    file = sent.read(Upload).open("memory.tmx")
    workspace = memories.workspace
    with bulk.job(workspace, "import", file.name) as job, ExitStack() as imports:

        def learn(pair: Languages) -> int:
            # This refuses a file that lacks the pair, before its models are loaded.
            next(read_bitext(file, *pair, Reading()), None)
            engine, id = service.engine(workspace, *pair), "-".join((job.id, *pair))
            imports.enter_context(undone_if_cancelled(bulk, service, workspace, id))
            options = ImportOptions(
                workspace=workspace, domain=memory.domain, id=id, sender=caller.key
            )
            return import_files(engine, [file], options, job.progress).learned

        return _job(memory.id, _each(service.pairs(memories.workspace), learn))


@router.api_route("/memories/{reference}/glossary", methods=["POST", "PUT"])
def add_terms(memory: Named, memories: Own, sent: Sent, service: Served, bulk: Bulk) -> Answer:
    glossary = sent.read(Glossary)
    file = sent.read(Upload).open("glossary.csv") if "csv" in sent.values else None

    def add(pair: Languages) -> int:
        units = _file_terms(file, glossary, *pair) if file else _sent_terms(glossary, *pair)
        rows = (read_term(unit, pair, memories.workspace) for unit in units)
        terms = [term for term, _ in merge_terms(rows, Counter())]
        service.store.put_terms(terms)
        memories.claim_terms(memory, [term.id for term in terms])
        return len(terms)

    with bulk.job(memories.workspace, "import", file.name) if file else nullcontext():
        return _job(memory.id, _each(service.pairs(memories.workspace), add))


@router.get("/import-jobs/{id}")
def get_job(id: str, caller: Calling) -> Answer:
    if found := re.fullmatch(r"(\d{1,9})-(\d{1,9})", id):
        return _job(int(found[1]), int(found[2]))
    raise HTTPException(404, "there is no such import job")


def _job(memory: int, size: int) -> Answer:
    return success({"id": f"{memory}-{size}", "memory": memory, "size": size, "progress": 1.0})


def _learn(service: Service, content: Content, context: Context) -> None:
    engine = service.engine(context.workspace, content.source, content.target)
    # A unit's id holds within one memory, and there for all of its languages.
    unit = "\n".join((context.domain, *languages(engine), content.tuid or ""))
    id = hashlib.sha256(unit.encode()).hexdigest()[:32] if content.tuid else None
    engine.learn(content.sentence, content.translation, context, id=id)


def _each(pairs: list[Languages], teach: Callable[[Languages], int]) -> int:
    """An upload names no language pair. It is refused only if no engine can use it."""
    sizes, refusals = [], []
    for pair in pairs:
        try:
            sizes.append(teach(pair))
        except InputError as error:
            refusals.append(error)
    if not sizes:
        raise refusals[0]
    return sum(sizes)


def _sent_terms(glossary: Glossary, source_lang: str, target_lang: str) -> list[Unit]:
    for source, target in permutations(glossary.terms, 2):
        allowed = glossary.type == "equivalent" or source is glossary.terms[0]
        if (
            allowed
            and matches(source.language, source_lang)
            and matches(target.language, target_lang)
        ):
            return [Unit(source.term, target.term)]
    raise InputError(f"terms must lead from {source_lang} to {target_lang}")


def _file_terms(file: File, glossary: Glossary, source_lang: str, target_lang: str) -> list[Unit]:
    first = next(file.lines(), "").removeprefix("tuid,").partition(",")[0].strip('"')
    if glossary.type == "unidirectional" and not matches(first, source_lang):
        raise file.error(f"the first column must be headed {source_lang}", 1)
    return list(read_bitext(file, source_lang, target_lang, Reading("glossary")))
