"""The editor's routes for changes in bulk, and for previews."""

from redraft.server.editor.quality import breaches, preview, replacing, rewrites

ROUTES = replacing, breaches, rewrites, preview
