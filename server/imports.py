"""Importing memories and glossaries: previewing an import, following it, and taking it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, UploadFile
from pydantic import Field

from redraft.engine.exchange.import_preview import Preview, preview_files
from redraft.engine.exchange.importing import ImportOptions, ImportReport, import_files
from redraft.formats.file import File
from redraft.server.access import Caller, MayPostedit
from redraft.server.api import NO_QUERY
from redraft.server.files import JobUpload
from redraft.server.jobs import Bulk, Id
from redraft.server.schemas import Name, Page
from redraft.server.service import Served, Service
from redraft.server.traffic.bulk import BulkWork, JobCancelledError
from redraft.store.imports import Import, Imports, Undone
from redraft.text.errors import InputError

router = APIRouter()

_LISTED = 100


class ImportUpload(JobUpload):
    translation: UploadFile | None = Field(None, description="Of `file`, if that is a document.")
    more: list[UploadFile] = Field([], description="Further files, which pair by their names.")
    glossary: bool = Field(False, description="Read its pairs as terms. TBX always is.")
    source_column: Name | None = Field(None, description="A heading, or a number from 1.")
    target_column: Name | None = None
    header: bool | None = Field(None, description="Whether a table's first row holds headings.")
    overwrite: bool = Field(False, description="Replace even what is newer here than in the file.")

    def files(self, pair: tuple[str, str]) -> list[File]:
        if self.more:
            if self.translation:
                raise InputError("send either a translation or more files")
            sent = self.file, *self.more
            return [File(it.filename or "upload", it.file.read(), self.encoding) for it in sent]
        first = File(self.name, self.file.file.read(), self.encoding)
        if self.translation is None:
            return [first]
        # Files are paired by their names, so these get names that say which is which.
        stem = PurePath(self.name.removesuffix(".gz")).stem
        second = File(self.translation.filename or "", self.translation.file.read(), self.encoding)
        return [
            replace(file, name=f"{stem}.{lang}{file.suffix}{'.gz' * file.name.endswith('.gz')}")
            for file, lang in zip((first, second), pair, strict=True)
        ]

    def options(self, caller: Caller) -> ImportOptions:
        given = self.model_dump(exclude={"file", "translation", "more", "workspace", "encoding"})
        return ImportOptions(workspace=caller.workspace(self.workspace), sender=caller.key, **given)


Sent = Annotated[ImportUpload, Form(media_type="multipart/form-data")]


@router.post("/import", dependencies=NO_QUERY)
def import_file(form: Sent, caller: MayPostedit, service: Served, bulk: Bulk) -> ImportReport:
    """Learn a memory, a glossary or a backup. Nothing of a broken file is stored."""
    engine = service.engine(caller.workspace(form.workspace), form.source_lang, form.target_lang)
    workspace = caller.workspace(form.workspace)
    with (
        bulk.job(workspace, "import", form.name, form.id) as job,
        undone_if_cancelled(bulk, service, workspace, job.id),
    ):
        options = replace(form.options(caller), id=job.id)
        return import_files(engine, form.files(engine.model.languages), options, job.progress)


@router.post("/import/preview", dependencies=NO_QUERY)
def preview_file(form: Sent, caller: MayPostedit, service: Served, bulk: Bulk) -> Preview:
    """What the same request to `/import` would do. Nothing is stored."""
    pair = service.pair(caller.workspace(form.workspace), form.source_lang, form.target_lang)
    with bulk.job(caller.workspace(form.workspace), "preview", form.name):
        return preview_files(service.store, pair, form.files(pair), form.options(caller))


@router.get("/imports")
def list_imports(caller: MayPostedit, service: Served) -> Page[Import]:
    """The latest imports that can be undone."""
    imports = _imports(caller, service).all()
    return Page(items=imports[:_LISTED], total=len(imports))


@router.get("/imports/{id}")
def get_import(id: Id, caller: MayPostedit, service: Served) -> Import:
    """How far an import has come."""
    if found := _imports(caller, service).get(id):
        return found
    raise HTTPException(404, "this workspace has no such import: see GET /imports")


@router.delete("/imports/{id}")
def undo_import(id: Id, caller: MayPostedit, service: Served, bulk: Bulk) -> Undone:
    """Remove what an import added, and put back what it replaced. Later corrections stay."""
    get_import(id, caller, service)
    return cancel_import(id, caller, service, bulk)


@router.post("/imports/{id}/cancel")
def cancel_import(id: Id, caller: MayPostedit, service: Served, bulk: Bulk) -> Undone:
    """Stop and undo an import, even if its upload has yet to arrive."""
    with bulk.to_the_end():
        undone = _imports(caller, service).undo(id)
        for engine in service.engines:
            engine.catch_up(caller.workspace())
    return undone


@contextmanager
def undone_if_cancelled(
    bulk: BulkWork, service: Service, workspace: str, id: str
) -> Iterator[None]:
    """For the job of the import with this id."""
    try:
        yield
    except JobCancelledError:
        with bulk.to_the_end():
            Imports(service.store.database, workspace).undo(id)
        raise


def _imports(caller: Caller, service: Service) -> Imports:
    return Imports(service.store.database, caller.workspace())
