"""A document and its translation as pages to look at, in a frame that can run and fetch nothing."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from redraft.projects.documents.preview import Pages, pages
from redraft.server.jobs import Bulk
from redraft.server.projects.opening import Opened

router = APIRouter()

# The editor fills the frame, which is why that keeps its origin. No script runs in it.
_POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


@router.get("/documents/{id}/preview")
def preview(opened: Opened, bulk: Bulk) -> Pages:
    """Of HTML or Markdown. The translation is what a download would hold."""
    with bulk.job(opened.document.workspace, "preview", opened.document.name):
        return pages(opened)


@router.get("/preview-frame", include_in_schema=False)
async def empty_frame() -> HTMLResponse:
    """A frame's request can carry no key, so it gets no more than this policy."""
    return HTMLResponse("<!doctype html>", headers={"Content-Security-Policy": _POLICY})
