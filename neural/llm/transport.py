"""One chat completion over HTTP, to the operator's URL and nowhere else."""

import asyncio
from collections.abc import Sequence

import httpx2
from pydantic import BaseModel, Field

from redraft.neural.llm.prompt import Message
from redraft.neural.llm.reply import LLMError, RejectedError, Reply
from redraft.neural.llm.settings import LLMSettings

# A request is repeated after a lost connection, a 429 or a 5xx, with these pauses in seconds.
# llama.cpp answers 503 while it loads its model, and Ollama when its queue is full.
_PAUSES = 0.5, 1.0
_PASSING = 408, 409, 429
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
        headers = {"accept": "application/json", "user-agent": "redraft"}
        if key := settings.key.get_secret_value():
            headers["authorization"] = f"Bearer {key}"
        self._client = httpx2.AsyncClient(
            base_url=settings.url,
            headers=headers,
            # With a transport of its own, it takes no proxy from the environment.
            transport=httpx2.AsyncHTTPTransport(),
            follow_redirects=False,
            timeout=httpx2.Timeout(None, connect=3),  # The caller has the deadline.
        )

    async def complete(self, messages: Sequence[Message], max_tokens: int) -> Reply:
        body = {"model": self._settings.model, "messages": list(messages)}
        answer = await self._post(
            {**body, "temperature": 0, "max_tokens": max_tokens, **self._settings.options}
        )
        if (status := answer.status_code) in (400, 413, 422):
            raise RejectedError(f"rejected the request ({status})")
        if not answer.is_success:
            raise LLMError(f"{_STATUSES.get(status, 'failed')} ({status})")
        try:
            choice = _Completion.model_validate(answer.json()).choices[0]
        except ValueError:
            raise LLMError("sent something other than a chat completion") from None
        message = choice.message
        return Reply(
            message.content or "",
            is_cut_off=choice.finish_reason == "length",
            is_refusal=bool(message.refusal) or choice.finish_reason == "content_filter",
            has_reasoned=bool(message.reasoning or message.reasoning_content),
        )

    async def _post(self, body: dict[str, object]) -> httpx2.Response:
        """The first answer that trying again would not change, or else the last one."""
        for pause in (*_PAUSES, None):
            try:
                answer = await self._client.post("chat/completions", json=body)
            except httpx2.RequestError:
                await asyncio.sleep(pause or 0)
                continue
            if pause is None or not (answer.is_server_error or answer.status_code in _PASSING):
                return answer
            asked = answer.headers.get("retry-after", "")
            await asyncio.sleep(min(float(asked), 60) if asked.isdecimal() else pause)
        raise LLMError("cannot be reached")
