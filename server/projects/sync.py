"""The server's end of `redraft sync`."""

import base64
from typing import Annotated

from fastapi import APIRouter, Form, Query, UploadFile
from pydantic import BaseModel, ConfigDict, Field

from redraft.formats.file import File
from redraft.projects.documents.reading import FILE_LIMIT
from redraft.projects.errors import OversizeError
from redraft.projects.sync import lock, syncing
from redraft.projects.sync.checking import check_file
from redraft.projects.sync.job import Job, Note, Policy, Side
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import Acting
from redraft.server.schemas import Language, Name
from redraft.store.synced import Synced

router = APIRouter(prefix="/projects/-/sync")


class SyncUpload(BaseModel):
    model_config = ConfigDict(extra="forbid")

    project: Name = Field(description="Its name. It is created if there is none.")
    source_lang: Language
    target_lang: Language
    source_name: Name = Field(description="The file's path in the repository.")
    target_name: Name
    source: UploadFile
    target: UploadFile | None = None
    lock: UploadFile | None = Field(None, description="This file's section of the lock file.")
    check: bool = Field(False, description="Only say what is out of date or faulty.")
    reviewed_only: bool = False
    max_edit_rate: float | None = Field(None, ge=0, le=1)
    prefer: Side | None = None
    prune: bool = False

    def job(self) -> Job:
        names = self.project, self.source_lang, self.target_lang, self.source_name, self.target_name
        section = File(lock.NAME, _content(self.lock)).text().text
        policy = Policy(self.reviewed_only, self.max_edit_rate, self.prefer, self.prune)
        return Job(*names, _content(self.source), _content(self.target), section, policy)


class SyncAnswer(BaseModel):
    target: str | None = Field(description="The new file in Base64, or null if it stays as it is.")
    lock: str
    counts: dict[str, int]
    notes: list[Note]


@router.get("")
def list_seals(
    project: Annotated[Name, Query()], source_lang: Annotated[Language, Query()], actor: Acting
) -> list[str]:
    """Digests of the uploads that would change nothing, by which a client can skip them."""
    return Synced(actor.database).seals(actor.workspace, project, source_lang)


@router.post("")
def sync_file(
    form: Annotated[SyncUpload, Form(media_type="multipart/form-data")], actor: Acting, bulk: Bulk
) -> SyncAnswer:
    """Bring one translated file and its document in the project up to date with each other."""
    with bulk.job(actor.workspace, "translation", form.target_name) as job:
        asked = form.job()
        outcome = (
            check_file(actor, asked)
            if form.check
            else syncing.sync_file(actor, asked, job.progress)
        )
    target = None if outcome.target is None else base64.b64encode(outcome.target).decode()
    return SyncAnswer(target=target, lock=outcome.lock, counts=outcome.counts, notes=outcome.notes)


def _content(upload: UploadFile | None) -> bytes:
    if len(data := upload.file.read(FILE_LIMIT + 1) if upload else b"") > FILE_LIMIT:
        raise OversizeError(f"a file is over the limit of {FILE_LIMIT >> 20} MiB: split it")
    return data
