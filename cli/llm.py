"""The options that name an LLM."""

import json
import os
from typing import TYPE_CHECKING, Annotated, Any

import typer

from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.neural.llm.client import LLM

LLMOption = Annotated[
    str | None,
    typer.Option(
        envvar="REDRAFT_LLM",
        metavar="URL",
        help="An LLM that drafts, behind the OpenAI chat API. Its key goes in REDRAFT_LLM_KEY.",
    ),
]
LLMModelOption = Annotated[
    str | None,
    typer.Option(envvar="REDRAFT_LLM_MODEL", metavar="NAME", help="The model on that server."),
]
LLMTimeoutOption = Annotated[
    float | None,
    typer.Option(
        envvar="REDRAFT_LLM_TIMEOUT",
        metavar="SECONDS",
        help="How long a sentence waits for the LLM. By default 20.",
    ),
]


def llm_fields(url: str | None, model: str | None, timeout: float | None = None) -> dict[str, Any]:
    """Those of `LLMSettings` that were given. A key has no flag, which others could read."""
    try:
        options = json.loads(os.environ.get("REDRAFT_LLM_OPTIONS") or "null")
    except ValueError as error:
        raise InputError(f"REDRAFT_LLM_OPTIONS is not JSON: {error}") from None
    key = os.environ.get("REDRAFT_LLM_KEY")
    fields = {"url": url, "model": model, "key": key, "timeout": timeout, "options": options}
    fields["prompt"] = os.environ.get("REDRAFT_LLM_PROMPT")
    fields["slots"] = os.environ.get("REDRAFT_LLM_SLOTS")
    return {name: value for name, value in fields.items() if value not in (None, "")}


def open_llm(url: str | None, model: str | None, timeout: float | None = None) -> "LLM | None":
    from redraft.engine.pairs.config import llm_settings

    if not (settings := llm_settings(llm_fields(url, model, timeout))):
        return None
    from redraft.neural.llm.client import LLM

    return LLM(settings)
