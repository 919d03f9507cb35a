"""Connectors send parameters as JSON, a form or a query, and many that do not concern us."""

from codecs import BOM_UTF8
from collections.abc import AsyncIterator
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.datastructures import ImmutableMultiDict

from redraft.server.schemas import TEXT_LIMIT
from redraft.text.errors import InputError

BATCH_LIMIT = 1000  # Texts in one request.

Shape = TypeVar("Shape", bound=BaseModel)


class Parameters:
    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values

    def read(self, shape: type[Shape]) -> Shape:
        try:
            return shape.model_validate(self.values)
        except ValidationError as error:
            faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
            raise RequestValidationError(faults) from None


def batch(q: str | list[str]) -> list[str]:
    """The texts of a request that may hold one or several."""
    texts = [q] if isinstance(q, str) else q
    if len(texts) > BATCH_LIMIT or sum(map(len, texts)) > TEXT_LIMIT:
        raise InputError(
            f"send at most {BATCH_LIMIT:,} texts and {TEXT_LIMIT:,} characters at once"
        )
    return texts


async def _parameters(request: Request) -> AsyncIterator[Parameters]:
    values = _flatten(request.query_params)
    if "json" in request.headers.get("content-type", ""):
        yield Parameters(values | _json_object(await request.body()))
    else:
        async with request.form() as form:
            yield Parameters(values | _flatten(form))


def _flatten(fields: ImmutableMultiDict[str, Any]) -> dict[str, Any]:
    lists: dict[str, list[Any]] = {}
    for name, value in fields.multi_items():
        lists.setdefault(name, []).append(value)
    return {name: values if len(values) > 1 else values[0] for name, values in lists.items()}


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        values = from_json(body.removeprefix(BOM_UTF8) or b"{}")
    except ValueError as error:
        raise InputError(f"the body is not valid JSON: {error}") from None
    if not isinstance(values, dict):
        raise InputError("the body must be a JSON object")
    return values


Sent = Annotated[Parameters, Depends(_parameters)]
