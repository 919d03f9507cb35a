"""The editor's routes from quote to delivery: analysis, checks, changes in bulk, and previews."""

from fastapi import APIRouter

from redraft.server.editor.quality import breaches, findings, preview, quote, replacing, rewrites

router = APIRouter()
for routes in (quote, findings, replacing, breaches, rewrites, preview):
    router.include_router(routes.router)
