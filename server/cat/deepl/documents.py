"""DeepL's API: translating a document. It is a job, which goes on after the upload is answered."""

import hashlib
import secrets
from pathlib import PurePosixPath

from fastapi import APIRouter, HTTPException, Response, UploadFile
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from redraft.engine.exchange.files import translate_file
from redraft.formats.documents.opening import open_document
from redraft.server.access import Caller
from redraft.server.cat.deepl.asking import Answer, Asked, Calling, count_usage
from redraft.server.cat.parameters import Sent
from redraft.server.errors import RETRY_SOON
from redraft.server.jobs import Bulk
from redraft.server.schemas import Name
from redraft.server.service import Served, Service
from redraft.store.jobs import Job, Jobs
from redraft.store.records import Context
from redraft.text.errors import InputError

router = APIRouter(prefix="/v2/document")

_STATUSES = {"waiting": "queued", "running": "translating", "done": "done"}
_SAMPLE = 100  # Segments, by which a document's language is told.
_COUNTED = "redraft-characters"


class AskedDocument(Asked):
    file: UploadFile
    filename: Name | None = None
    output_format: Name | None = None


class Handle(BaseModel):
    document_key: Name


@router.post("", response_class=Response)
def upload(caller: Calling, sent: Sent, service: Served, bulk: Bulk) -> Response:
    asked, workspace = sent.read(AskedDocument), caller.workspace()
    path = PurePosixPath((asked.filename or asked.file.filename or "upload").replace("\\", "/"))
    if asked.output_format and f".{asked.output_format.lower()}" != path.suffix.lower():
        raise InputError("a document keeps its format: leave out output_format")
    data = asked.file.file.read()

    def sources(languages: tuple[str, str]) -> list[str]:
        return [it.source for it in open_document(data, path.name, *languages).segments]

    def sample() -> str:
        """A bilingual file opens only in its own languages."""
        refusals = []
        for pair in service.pairs(workspace):
            try:
                return " ".join(sources(pair)[:_SAMPLE])
            except InputError as error:
                refusals.append(error)
        raise refusals[0]

    setup = asked.setup(service, workspace, pair := asked.pair(service, workspace, sample))
    id, key = secrets.token_hex(16).upper(), secrets.token_hex(32).upper()
    accepted = JSONResponse({"document_id": id, "document_key": key})
    with bulk.job(workspace, "translation", path.name, _job_id(id, key), accepted) as job:
        characters = sum(map(len, sources(pair)))
        result = translate_file(
            setup.engine,
            data,
            path.name,
            Context(workspace),
            job.progress,
            address=setup.address,
            glossary=setup.glossary,
        )
    count_usage(service, workspace, characters)
    return Response(result.data, 200, {_COUNTED: str(characters)}, result.media_type)


@router.api_route("/{id}", methods=["GET", "POST"])
def status(id: str, caller: Calling, sent: Sent, service: Served) -> Answer:
    jobs, job = _find(id, caller, sent, service)
    answer: Answer = {"document_id": id, "status": _STATUSES.get(job.state, "error")}
    if job.state == "done" and (result := jobs.answer(job.id)):
        answer["billed_characters"] = int(result.headers[_COUNTED])
    elif job.state == "running" and job.seconds_left is not None:
        answer["seconds_remaining"] = round(job.seconds_left)
    elif answer["status"] == "error":
        answer["error_message"] = job.error or "the job was cancelled"
    return answer


@router.api_route("/{id}/result", methods=["GET", "POST"], response_class=Response)
def download(id: str, caller: Calling, sent: Sent, service: Served) -> Response:
    jobs, job = _find(id, caller, sent, service)
    if not job.is_finished:
        raise HTTPException(503, "the document is not ready: ask again shortly", RETRY_SOON)
    if not (result := jobs.answer(job.id)):
        raise InputError(job.error or "the job was cancelled")
    return Response(result.body, result.status, result.headers)


def _find(id: str, caller: Caller, sent: Sent, service: Service) -> tuple[Jobs, Job]:
    jobs = Jobs(service.store.database, caller.workspace())
    if job := jobs.get(_job_id(id, sent.read(Handle).document_key)):
        return jobs, job
    raise HTTPException(404, "there is no document with this id and key: it may have expired")


def _job_id(id: str, key: str) -> str:
    """So the key need not be stored, and the id alone finds nothing."""
    return hashlib.sha256(f"{id} {key}".encode(errors="replace")).hexdigest()[:32]
