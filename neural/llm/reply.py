"""What comes of a request to an LLM."""

from typing import NamedTuple


class Reply(NamedTuple):
    text: str
    is_cut_off: bool = False
    is_refusal: bool = False
    has_reasoned: bool = False  # In a field of its own.


class LLMError(Exception):
    """Its message follows "The LLM", and names neither the server nor any text."""


class RejectedError(LLMError):
    """The server is well, but would not take this request. Mostly the prompt is too long."""
