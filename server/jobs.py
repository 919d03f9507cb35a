"""Following a long job, cancelling it, and fetching its result."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response
from pydantic import Field

from redraft.server.access import Caller, MayTranslate
from redraft.server.errors import RETRY_SOON
from redraft.server.schemas import Page
from redraft.server.service import Served, Service
from redraft.server.traffic.bulk import BulkWork
from redraft.store.jobs import Job, Jobs
from redraft.store.keys import Rights
from redraft.store.records import NAME_LIMIT

router = APIRouter()

_LISTED = 100

Id = Annotated[str, Path(max_length=NAME_LIMIT)]
ChosenId = Annotated[
    str | None,
    Field(pattern=r"^[\w-]{1,64}$", description="Your name for it, to follow or cancel it by."),
]


async def _bulk(request: Request) -> BulkWork:
    return BulkWork(request)


Bulk = Annotated[BulkWork, Depends(_bulk)]


@router.get("/jobs")
def list_jobs(caller: MayTranslate, service: Served) -> Page[Job]:
    """The key's jobs that are under way or ended within the hour, newest first."""
    jobs = [job for job in _jobs(caller, service).all() if _is_open_to(caller, job)]
    return Page(items=jobs[:_LISTED], total=len(jobs))


@router.get("/jobs/{id}")
def get_job(id: Id, caller: MayTranslate, service: Served) -> Job:
    """How far a job has come, and how long it will still take."""
    if (job := _jobs(caller, service).get(id)) and _is_open_to(caller, job):
        return job
    raise HTTPException(404, "there is no such job, or it has expired: see GET /jobs")


@router.get("/jobs/{id}/result", response_class=Response)
def get_result(id: Id, caller: MayTranslate, service: Served) -> Response:
    """The answer to a request that was sent with `Prefer: respond-async`."""
    job = get_job(id, caller, service)
    if answer := _jobs(caller, service).answer(id):
        return Response(answer.body, answer.status, answer.headers)
    if not job.is_finished:
        raise HTTPException(409, f"the job is still {job.state}: ask again shortly", RETRY_SOON)
    raise HTTPException(404, job.error or "the result went to the request that waited for it")


@router.delete("/jobs/{id}")
def cancel_job(id: Id, caller: MayTranslate, service: Served) -> Job:
    """Cancel a job, which undoes an import. A finished job is deleted, with its result."""
    job, jobs = get_job(id, caller, service), _jobs(caller, service)
    if job.is_finished:
        jobs.delete(id)
        return job
    jobs.cancel(id)
    return get_job(id, caller, service)


def _jobs(caller: Caller, service: Service) -> Jobs:
    return Jobs(service.store.database, caller.workspace())


def _is_open_to(caller: Caller, job: Job) -> bool:
    """Its result may need rights that another key of the workspace lacks."""
    return not caller.key or caller.key.id == job.owner or caller.rights.include(Rights.ADMIN)
