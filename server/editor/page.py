"""The editor's page, and its scripts and styles.

They are about a hundred small files, so a browser must be able to keep them. Their address holds
a digest of them all, which also keeps one page from mixing the scripts of two releases.
"""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

_STATIC = Path(__file__).parents[1] / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

# Only this server's own files run, and no string can become markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)


class _LastingFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


def include_page(app: FastAPI) -> None:
    folder = f"static/{_digest()}"
    html = (_STATIC / "index.html").read_text("utf-8").replace('"static/', f'"{folder}/')

    async def page() -> Response:
        return HTMLResponse(html, headers={"Content-Security-Policy": _POLICY})

    # Windows's registry may have other types for these, and a browser then refuses the file.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app.mount(f"/{folder}", _LastingFiles(directory=_STATIC))
    app.add_api_route("/", page, methods=["GET", "HEAD"], include_in_schema=False)


@cache
def _digest() -> str:
    """Of their content, so that replicas agree on it."""
    digest = hashlib.blake2s(digest_size=6)
    for path in sorted(_STATIC.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
