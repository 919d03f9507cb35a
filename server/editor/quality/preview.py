"""A document and its translation as pages to look at, in a frame that can run and fetch nothing."""

from dataclasses import dataclass

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from redraft.formats.documents.markup.preview import as_page
from redraft.formats.documents.opening import FORMATS
from redraft.formats.file import File
from redraft.server.editor.download import translated_file
from redraft.server.editor.opening import Opened
from redraft.server.jobs import Bulk

router = APIRouter()

# The editor fills the frame, which is why that keeps its origin. No script runs in it.
_POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


@dataclass
class Pages:
    source: str
    target: str


@router.get("/documents/{id}/preview")
def preview(opened: Opened, bulk: Bulk) -> Pages:
    """Of HTML or Markdown. The translation is what a download would hold."""
    document = opened.document
    languages, format = (document.source_lang, document.target_lang), FORMATS[document.format]
    with bulk.job(document.workspace, "preview", document.name):
        source = as_page(opened.file(), document.source_lang)
        data, _ = translated_file(opened)
        translation = format(File(document.name.removesuffix(".gz"), data), *languages)
        return Pages(source, as_page(translation, document.target_lang))


@router.get("/preview-frame", include_in_schema=False)
async def empty_frame() -> HTMLResponse:
    """A frame's request can carry no key, so it gets no more than this policy."""
    return HTMLResponse("<!doctype html>", headers={"Content-Security-Policy": _POLICY})
