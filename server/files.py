"""Whole files: exporting memories and glossaries, and translating documents."""

from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Query, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field

from redraft.engine.exchange.exporting import ExportFormat, export
from redraft.engine.exchange.files import translate_file
from redraft.engine.exchange.triage import LOOK_ABOVE, Triage
from redraft.formats.documents.opening import translated_name
from redraft.server.access import MayPostedit, MayTranslate
from redraft.server.api import NO_QUERY
from redraft.server.jobs import Bulk, ChosenId
from redraft.server.projects.shown import as_json
from redraft.server.schemas import Encoding, Name, Scoped
from redraft.server.service import Served
from redraft.text.pacing import checkpoint

router = APIRouter()

_MOST_NAMED = 300  # Segments in a header. A proxy may refuse more than 4 kB of headers.
_MEDIA_TYPES = {
    ExportFormat.TMX: "application/x-tmx+xml",
    ExportFormat.TBX: "application/x-tbx",
    ExportFormat.TSV: "text/tab-separated-values",
    ExportFormat.CSV: "text/csv",
    ExportFormat.JSONL: "application/jsonl",
}


class Upload(Scoped):
    file: UploadFile = Field(description="Its name tells its format.")

    @property
    def name(self) -> str:
        return PurePosixPath((self.file.filename or "").replace("\\", "/")).name or "upload"


class JobUpload(Upload):
    id: ChosenId = None
    encoding: Encoding = ""


class TranslationUpload(JobUpload):
    look_above: float = Field(
        LOOK_ABOVE, ge=0, le=1, description="The expected edit rate that needs a look."
    )
    report: bool = Field(False, description="Answer with JSON: the file in Base64, and a report.")


class ExportQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: ExportFormat = ExportFormat.TMX
    glossary: bool = Field(False, description="Terms instead of post-edits. jsonl holds both.")
    workspace: Name | None = None


@router.get("/export", response_class=StreamingResponse)
def export_file(
    wanted: Annotated[ExportQuery, Query()], caller: MayPostedit, service: Served
) -> Response:
    """Download the workspace's post-edits or terms, or with `format=jsonl` its backup."""
    workspace = caller.workspace()
    lines = export(service.store, wanted.format, workspace, glossary=wanted.glossary)
    name = f"{workspace}{'-glossary' * wanted.glossary}.{wanted.format}"
    return StreamingResponse(_chunks(lines), 200, _attachment(name), _MEDIA_TYPES[wanted.format])


@router.post("/translate/file", dependencies=NO_QUERY, response_class=Response)
def translate_upload(
    form: Annotated[TranslationUpload, Form(media_type="multipart/form-data")],
    caller: MayTranslate,
    service: Served,
    bulk: Bulk,
) -> Response:
    """Translate a document, and keep its formatting. Targets that it has already stay."""
    engine = service.engine(caller.workspace(form.workspace), form.source_lang, form.target_lang)
    context = form.context(caller.workspace(form.workspace))
    with bulk.job(context.workspace, "translation", form.name, form.id) as job:
        data, triage = form.file.file.read(), Triage(form.look_above)
        result = translate_file(
            engine, data, form.name, context, job.progress, form.encoding, triage
        )
    if form.report:
        counts = {"translated": result.translated, "kept": result.kept, "total": triage.total}
        report = {"warning": result.warning, "needs_look": triage.worst_first()}
        return as_json({"file": result.data, **counts, **report})
    headers = _attachment(translated_name(form.name))
    numbers = [str(it.segment) for it in triage.worst_first()]
    headers["redraft-needs-look"] = str(len(numbers))
    if numbers:
        headers["redraft-look-at"] = ",".join(numbers[:_MOST_NAMED])
    if result.warning:
        headers["redraft-warning"] = quote(result.warning, safe=" ,:'")
    return Response(result.data, 200, headers, result.media_type)


def _chunks(lines: Iterator[bytes]) -> Iterator[bytes]:
    while chunk := b"".join(islice(lines, 1000)):  # Each costs a change of thread.
        yield chunk
        checkpoint()


def _attachment(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
