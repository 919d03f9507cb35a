"""Translating, teaching and forgetting.

The engine blocks, so it runs in threads. FastAPI would send a plain function to one and its answer
to another, which the two busy routes save by taking a thread themselves.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from starlette.concurrency import run_in_threadpool

from redraft.engine import Engine
from redraft.projects import memory
from redraft.projects.checks.reports import check_pair
from redraft.server.access import Caller, MayPostedit, MayTranslate
from redraft.server.schemas import (
    Addressed,
    CheckAnswer,
    CheckFinding,
    CheckRequest,
    Identified,
    Page,
    PostEditQuery,
    PostEditRequest,
    StoredPostEdit,
    StoredTerm,
    TermQuery,
    TermRequest,
    TranslateAnswer,
    TranslateRequest,
)
from redraft.server.service import Served, Service
from redraft.store.records import Kind
from redraft.text.errors import InputError

router = APIRouter()

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


async def _refuse_query(request: Request) -> None:
    for name in request.query_params:
        if name != "workspace":
            raise InputError(f"{name[:80]} is not taken from the query: send it in the JSON body")


NO_QUERY = [Depends(_refuse_query)]


@router.post("/translate", dependencies=NO_QUERY, response_model_exclude_none=True)
async def translate(
    body: TranslateRequest, caller: MayTranslate, service: Served
) -> TranslateAnswer:
    """Translate a text of any number of sentences or lines."""
    translation = await run_in_threadpool(
        _with_engine,
        service,
        caller,
        body,
        Engine.translate,
        body.text,
        body.context(caller.workspace(body.workspace)),
        nbest=body.nbest,
        prefix=body.prefix or "",
        draft=body.draft,
        explain=body.explain,
        address=body.address,
        before=body.before,
        ask_llm=body.llm,
    )
    return TranslateAnswer(
        translation=translation.text,
        alternatives=translation.alternatives,
        exact_match=translation.exact_match,
        alignment=translation.alignment if body.explain else None,
        rules=translation.rules if body.explain else None,
        warnings=[*translation.warnings, *(it.message for it in translation.findings)] or None,
        hints=translation.hints,
        expected_edit_rate=translation.expected_edit_rate,
        doubtful=translation.doubtful if body.explain else None,
        findings=translation.findings or None,
    )


@router.post("/check", dependencies=NO_QUERY)
def check(body: CheckRequest, caller: MayTranslate, service: Served) -> CheckAnswer:
    """Run the quality checks on anyone's translation. Nothing is stored."""
    context = body.context(caller.workspace(body.workspace))
    engine = service.engine(context.workspace, body.source_lang, body.target_lang)
    findings = check_pair(engine, context, body.source, body.target)
    return CheckAnswer(findings=[CheckFinding(**asdict(it)) for it in findings if not it.dismissed])


@router.post("/postedit", dependencies=NO_QUERY)
async def learn(body: PostEditRequest, caller: MayPostedit, service: Served) -> Identified:
    """Learn a confirmed translation. The answer comes once it is durable and in effect."""
    id = await run_in_threadpool(
        _with_engine,
        service,
        caller,
        body,
        Engine.learn,
        body.source,
        body.target,
        body.context(caller.workspace(body.workspace)),
        id=body.id,
        mt=body.mt,
        draft=body.draft,
        seconds=body.seconds,
        keystrokes=body.keystrokes,
        rating=body.rating,
    )
    return Identified(id=id)


@router.delete("/postedit/{id:path}", dependencies=NO_QUERY)
def forget(
    id: str, caller: MayPostedit, service: Served, body: Addressed | None = None
) -> Identified:
    """Forget a post-edit: its text, and all that was learned from it."""
    return _forget("postedit", id, caller, service, body)


@router.get("/postedits")
def list_postedits(
    wanted: Annotated[PostEditQuery, Query()], caller: MayPostedit, service: Served
) -> Page[StoredPostEdit]:
    """List or search the post-edits."""
    postedits, total = service.store.list_postedits(
        caller.workspace(),
        languages=_languages(wanted, caller, service),
        **wanted.model_dump(exclude=set(Addressed.model_fields)),
    )
    items = [
        StoredPostEdit(**asdict(postedit), **asdict(postedit.context)) for postedit in postedits
    ]
    return Page(items=items, total=total)


@router.post("/glossary", dependencies=NO_QUERY)
def add_term(body: TermRequest, caller: MayPostedit, service: Served) -> Identified:
    """Add a term. It replaces its source's target in that domain, unless it is forbidden."""
    actor = caller.actor(service, body.workspace)
    term = memory.put_term(actor, actor.pair(body.source_lang, body.target_lang), body.fields())
    return Identified(id=term.id)


@router.delete("/glossary/{id:path}", dependencies=NO_QUERY)
def remove_term(
    id: str, caller: MayPostedit, service: Served, body: Addressed | None = None
) -> Identified:
    """Stop enforcing a term."""
    return _forget("term", id, caller, service, body)


@router.get("/glossary")
def list_terms(
    wanted: Annotated[TermQuery, Query()], caller: MayPostedit, service: Served
) -> Page[StoredTerm]:
    """List or search the terms."""
    terms, total = service.store.list_terms(
        caller.workspace(),
        languages=_languages(wanted, caller, service),
        **wanted.model_dump(exclude=set(Addressed.model_fields)),
    )
    return Page(items=[StoredTerm(**asdict(term)) for term in terms], total=total)


def _with_engine(
    service: Service,
    caller: Caller,
    body: Addressed,
    method: Callable[Concatenate[Engine, _Arguments], _Result],
    *arguments: _Arguments.args,
    **options: _Arguments.kwargs,
) -> _Result:
    """Finding the engine blocks too, since it may have to be loaded."""
    engine = service.engine(caller.workspace(body.workspace), body.source_lang, body.target_lang)
    return method(engine, *arguments, **options)


def _forget(
    kind: Kind, id: str, caller: Caller, service: Service, body: Addressed | None
) -> Identified:
    actor = caller.actor(service, body.workspace if body else None)
    if not memory.forget(actor, kind, [id]):
        raise HTTPException(404, f"the workspace {actor.workspace} has no {kind} with this id")
    return Identified(id=id)


def _languages(wanted: Addressed, caller: Caller, service: Service) -> tuple[str, str] | None:
    if wanted.source_lang and wanted.target_lang:
        return wanted.source_lang, wanted.target_lang  # It may be a pair that is no longer served.
    if wanted.source_lang or wanted.target_lang:
        return service.pair(caller.workspace(), wanted.source_lang, wanted.target_lang)
    return None
