"""One chat completion over HTTP, to the operator's URL and nowhere else."""

from collections.abc import Sequence
from typing import Any, cast

import httpx2
import openai
from pydantic import BaseModel, Field

from redraft.neural.llm.prompt import Message
from redraft.neural.llm.reply import LLMError, RejectedError, Reply
from redraft.neural.llm.settings import LLMSettings

# The client repeats a request after a lost connection, a 429 or a 5xx, and heeds `Retry-After`.
# llama.cpp answers 503 while it loads its model, and Ollama when its queue is full.
_RETRIES = 2
_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length"}
_STATUSES = {
    401: "refused the key",
    403: "refused the key",
    404: "has no such model or route",
    429: "is too busy",
    503: "is busy, or still loading",
}


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    reasoning: str | None = None  # Ollama and vLLM.
    reasoning_content: str | None = None  # llama.cpp.


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class Transport:
    """For one event loop."""

    def __init__(self, settings: LLMSettings) -> None:
        self._settings = settings
        http = httpx2.AsyncClient(
            # With a transport of its own, it takes no proxy from the environment.
            transport=httpx2.AsyncHTTPTransport(),
            follow_redirects=False,
            event_hooks={"request": [self._set_headers]},
        )
        self._client = openai.AsyncOpenAI(
            base_url=settings.url,
            api_key="unused",
            http_client=http,
            max_retries=_RETRIES,
            timeout=httpx2.Timeout(None, connect=3),  # The caller has the deadline.
        )

    async def complete(self, messages: Sequence[Message], max_tokens: int) -> Reply:
        try:
            completion = await self._client.chat.completions.create(
                model=self._settings.model,
                messages=cast(Any, messages),
                temperature=0,
                max_tokens=max_tokens,
                extra_body=self._settings.options,
            )
            # The client checks nothing of what it is sent.
            choice = _Completion.model_validate(completion, from_attributes=True).choices[0]
        except openai.APIStatusError as error:
            status = error.status_code
            if status in (400, 413, 422):
                raise RejectedError(f"rejected the request ({status})") from None
            raise LLMError(f"{_STATUSES.get(status, 'failed')} ({status})") from None
        except openai.APIConnectionError:
            raise LLMError("cannot be reached") from None
        except (openai.APIError, ValueError):
            raise LLMError("sent something other than a chat completion") from None
        message = choice.message
        return Reply(
            message.content or "",
            is_cut_off=choice.finish_reason == "length",
            is_refusal=bool(message.refusal) or choice.finish_reason == "content_filter",
            has_reasoned=bool(message.reasoning or message.reasoning_content),
        )

    async def _set_headers(self, request: httpx2.Request) -> None:
        """The client adds whatever the `OPENAI_*` variables hold, which is for another server."""
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        request.headers["host"] = request.url.netloc.decode()
        request.headers["user-agent"] = "redraft"
        if key := self._settings.key.get_secret_value():
            request.headers["authorization"] = f"Bearer {key}"
