"""Every refusal is one line of JSON that says what to change, in the shape its client expects."""

import difflib
import errno
import json
import logging
import tempfile
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from redraft.formats.file import ChoiceError
from redraft.formats.limits import TooLargeError
from redraft.projects.errors import ConflictError, ForbiddenError, NotFoundError, OversizeError
from redraft.server.schemas import FIELD_NAMES
from redraft.store.store import StoreUnavailableError
from redraft.text.errors import InputError

logger = logging.getLogger(__name__)

FAILED = "the server failed: its log says where"
RETRY_SOON = {"Retry-After": "1"}

_SHOWN = 5  # Faults named in one answer.
_STATUSES = {ForbiddenError: 403, NotFoundError: 404, ConflictError: 409, OversizeError: 413}
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


def refusal(
    path: str, status: int, message: str, headers: Mapping[str, str] | None = None, **more: object
) -> Response:
    body: dict[str, object] = {"detail": message, **more}
    if status == 422 and path.startswith(("/deepl/", "/modernmt/", "/libretranslate/")):
        status = 400
    if path.startswith("/modernmt/"):
        kind = HTTPStatus(status).phrase.replace(" ", "") + "Exception"
        body = {"status": status, "error": {"type": kind, "message": message}}
    elif path.startswith("/libretranslate/"):
        body = {"error": message}
    elif path.startswith("/deepl/"):
        body, status = {"message": message}, 403 if status == 401 else status
    # The message may quote input, which need not be valid Unicode.
    content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
    return Response(content, status, headers, "application/json")


async def answer(request: Request, error: Exception) -> Response:
    path = request.scope["path"]
    match error:
        case OSError(errno=code) | HTTPException(__cause__=OSError(errno=code)) if code in _NO_ROOM:
            logger.warning("There is no room for an upload in %s.", tempfile.gettempdir())
            return refusal(path, 503, "the server's disk is full: try again later")
        case HTTPException(__cause__=RecursionError()):
            return refusal(path, 422, "the body is nested too deeply: send a flat JSON object")
        case HTTPException(__cause__=UnicodeDecodeError()):
            return refusal(path, 422, "the body is not UTF-8: send it as UTF-8")
        case HTTPException(detail="Not Found" | "Method Not Allowed"):
            message = f"there is no route {request.method} {path[:80]}: see /docs"
            return refusal(path, error.status_code, message, error.headers)
        case HTTPException():
            return refusal(path, error.status_code, error.detail, error.headers)
        case RequestValidationError():
            return refusal(path, 422, "; ".join(map(_describe, error.errors()[:_SHOWN])))
        case ChoiceError():
            return refusal(path, 422, str(error), choices=error.choices)
        case TooLargeError():
            return refusal(path, 413, str(error))
        case InputError():
            return refusal(path, _STATUSES.get(type(error), 422), str(error))
        case ClientDisconnect():
            return refusal(path, 400, "the body was cut off: send it again")
        case StoreUnavailableError():
            logger.warning("%s", error)  # It names the store, which callers need not know.
            return refusal(path, 503, "the store is unavailable: try again shortly", RETRY_SOON)
    raise error


async def _fail(request: Request, _: Exception) -> Response:
    return refusal(request.scope["path"], 500, FAILED)


def handle_errors(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, InputError, ClientDisconnect, OSError):
        app.add_exception_handler(kind, answer)
    app.add_exception_handler(Exception, _fail)


def _describe(fault: Mapping[str, Any]) -> str:
    field = ".".join(str(part)[:80] for part in fault["loc"][1:]) or f"the {fault['loc'][0]}"
    match fault["type"]:
        case "json_invalid":
            return f"the body is not valid JSON: {fault['ctx']['error']} at character {field}"
        case "model_attributes_type" | "model_type":
            return f"{field} must be a JSON object"
        case "missing":
            return f"{field} is required"
        case "string_too_short":
            return f"{field} cannot be empty"
        case "string_too_long":
            return f"{field} may have at most {fault['ctx']['max_length']} characters"
        case "extra_forbidden":
            close = difflib.get_close_matches(field, FIELD_NAMES, 1)
            advice = f"did you mean {close[0]}?" if close and close != [field] else "remove it"
            return f"{field} is not a field of this route: {advice}"
    return f"{field}: {fault['msg']}"
