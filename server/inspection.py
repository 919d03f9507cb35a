"""Counting and checking files that are in no project, as `redraft analyze` and `check` do."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import Field

from redraft.formats.file import File
from redraft.projects.checks.checker import Checker
from redraft.projects.checks.files import Checked, check_file
from redraft.projects.checks.finding import Check
from redraft.projects.checks.terms import live_terms
from redraft.projects.documents.delivery import Delivered
from redraft.projects.quote.files import count_files
from redraft.projects.quote.fuzzy import FuzzyIndex
from redraft.server.access import MayPostedit
from redraft.server.api import NO_QUERY
from redraft.server.jobs import Bulk
from redraft.server.projects.download import attachment
from redraft.server.schemas import Addressed, Encoding
from redraft.server.service import Served
from redraft.store.dismissals import Dismissals

router = APIRouter(dependencies=NO_QUERY)


class Files(Addressed):
    encoding: Encoding = ""

    def open(self, upload: UploadFile) -> File:
        return File(upload.filename or "upload", upload.file.read(), self.encoding)


class Documents(Files):
    file: list[UploadFile] = Field(description="One or more, in the order of work.")
    format: Literal["json", "xlsx"] = "json"


class Translation(Files):
    file: UploadFile
    original: UploadFile | None = Field(None, description="If `file` holds only the translation.")
    skip: list[Check] = Field([], description="Checks to leave out.")


@router.post("/analyze", response_model=dict[str, Any])
def analyze(
    form: Annotated[Documents, Form(media_type="multipart/form-data")],
    caller: MayPostedit,
    service: Served,
    bulk: Bulk,
) -> dict[str, Any] | Response:
    """Count words and characters by repetitions, exact matches, fuzzy matches and new text."""
    workspace, files = caller.workspace(form.workspace), [*map(form.open, form.file)]
    engine = service.engine(workspace, form.source_lang, form.target_lang)
    with bulk.job(workspace, "analysis", files[0].name):
        index = FuzzyIndex.of_system(engine.system(workspace))
        counted = count_files(files, engine.model.languages, index)
    if form.format == "xlsx":
        # openpyxl would add a tenth to the server's start.
        from redraft.projects.quote.spreadsheet import MEDIA_TYPE, write_spreadsheet

        return attachment(Delivered("quote.xlsx", write_spreadsheet(counted.lines), MEDIA_TYPE))
    return counted.summary() | {"warnings": counted.warnings}


@router.post("/check/file")
def check(
    form: Annotated[Translation, Form(media_type="multipart/form-data")],
    caller: MayPostedit,
    service: Served,
    bulk: Bulk,
) -> Checked:
    """The findings of a translated file, but for those that the workspace has dismissed."""
    workspace, file = caller.workspace(form.workspace), form.open(form.file)
    engine = service.engine(workspace, form.source_lang, form.target_lang)
    languages, original = (
        engine.model.languages,
        form.open(form.original) if form.original else None,
    )
    with bulk.job(workspace, "checks", file.name):
        terms, meaning = (
            live_terms(engine.system(workspace).workspace),
            partial(engine.check, workspace=workspace),
        )
        checker = Checker(languages, terms, form.skip, meaning)
        return check_file(
            file, original, languages, checker, Dismissals(service.store.database, workspace)
        )
