"""The translators' workflow as public, stable routes under `/projects`. The editor uses them too.

A document's id is unique in its workspace, so `-` may stand for its project in any address.
"""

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

_OF_PROJECTS = sync, projects, documents, download, findings, quote, pretranslation, terminology
_OF_DOCUMENTS = documents, segments, batches, recutting, review, download, findings, pretranslation

ROUTERS = *(it.router for it in _OF_PROJECTS), *(it.of_document for it in _OF_DOCUMENTS)
