"""The editor's routes for changes in bulk, and for previews."""

from fastapi import APIRouter

from redraft.server.editor.quality import breaches, preview, replacing, rewrites

router = APIRouter()
for routes in (replacing, breaches, rewrites, preview):
    router.include_router(routes.router)
