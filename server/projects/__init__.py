"""The translators' workflow as public, stable routes under `/projects`. The editor uses them too.

A document's id is unique in its workspace, so `-` may stand for its project in any address.
"""

from fastapi import APIRouter

from redraft.server.projects import (
    batches,
    documents,
    download,
    findings,
    pretranslation,
    projects,
    quote,
    recutting,
    review,
    segments,
    sync,
    terminology,
)

router = APIRouter(tags=["projects"])
for routes in (sync, projects, documents, download, findings, quote, pretranslation, terminology):
    router.include_router(routes.router)
for routes in (documents, segments, batches, recutting, review, download, findings, pretranslation):
    router.include_router(routes.of_document)
