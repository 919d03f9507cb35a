"""One chat completion over HTTP, to the operator's URL and nowhere else."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any, Self

import httpx2
from pydantic import BaseModel, Field, model_validator

from redraft.neural.llm.concessions import next_concession, without
from redraft.neural.llm.prompt import Message
from redraft.neural.llm.reply import LLMError, RejectedError, Reply
from redraft.neural.llm.settings import MOST_SLOTS, LLMSettings
from redraft.neural.llm.styles import BARE

logger = logging.getLogger(__name__)

# A request is repeated after a lost connection, a 429 or a 5xx, with these pauses in seconds.
# llama.cpp answers 503 while it loads its model, and Ollama when its queue is full.
_PAUSES = 0.5, 1.0
_ASKING_SECONDS = 3
_REFUSALS = 400, 413, 422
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
    message: _Message | None = None
    text: str | None = None  # Of a text that was sent to be completed.
    finish_reason: str | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.message is None and self.text is None:
            raise ValueError("it has neither a message nor a text")
        return self


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class _Properties(BaseModel):
    total_slots: int = Field(ge=1)


class Transport:
    """For one event loop."""

    def __init__(self, settings: LLMSettings) -> None:
        self._settings = settings
        self._conceded: list[str] = []
        self._has_answered = self._has_refused = False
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
        settings = self._settings
        body: dict[str, Any] = {"model": settings.model, "temperature": 0, "max_tokens": max_tokens}
        if settings.prompt == BARE:
            body["prompt"] = messages[-1]["content"]
        else:
            body["messages"] = list(messages)
        # With examples, the likeliest cause of a refusal is its length, and the caller mends that.
        answer = await self._negotiate(body | settings.options, may_guess=len(messages) == 2)
        if (status := answer.status_code) in _REFUSALS:
            raise RejectedError(f"rejected the request ({status})")
        if not answer.is_success:
            raise LLMError(f"{_STATUSES.get(status, 'failed')} ({status})")
        try:
            choice = _Completion.model_validate(answer.json()).choices[0]
        except ValueError:
            raise LLMError("sent something other than a chat completion") from None
        message = choice.message or _Message(content=choice.text)
        return Reply(
            message.content or "",
            is_cut_off=choice.finish_reason == "length",
            is_refusal=bool(message.refusal) or choice.finish_reason == "content_filter",
            has_reasoned=bool(message.reasoning or message.reasoning_content),
        )

    async def slots(self) -> int | None:
        """How many requests the server works on at once. None if it cannot be asked just now.

        Only llama.cpp tells. Any other is taken to have one slot, lest its queue use up a timeout.
        """
        root = self._settings.url.removesuffix("/v1")
        try:
            answer = await asyncio.wait_for(self._client.get(f"{root}/props"), _ASKING_SECONDS)
            if answer.status_code == 503:
                return None
            return min(_Properties.model_validate_json(answer.content).total_slots, MOST_SLOTS)
        except (httpx2.RequestError, TimeoutError):
            return None
        except ValueError:
            return 1

    async def _negotiate(self, body: dict[str, Any], *, may_guess: bool) -> httpx2.Response:
        """Leaves out what the server refuses, and from then on does so at once."""
        conceded = list(self._conceded)
        while (
            answer := await self._post(sent := without(body, conceded))
        ).status_code in _REFUSALS:
            if not self._has_refused:  # Its own words may quote the prompt, so they are not logged.
                logger.warning(
                    "The LLM at %s refused a request (%d).", self._settings.url, answer.status_code
                )
                self._has_refused = True
            guesses = may_guess and not self._has_answered
            if not (concession := next_concession(sent, answer.text, may_guess=guesses)):
                return answer
            conceded.append(concession)
        if answer.is_success:
            if len(conceded) > len(self._conceded):
                logger.warning("It takes requests without %s.", " and ".join(conceded))
                self._conceded = conceded
            self._has_answered = True
        return answer

    async def _post(self, body: dict[str, object]) -> httpx2.Response:
        """The first answer that trying again would not change, or else the last one."""
        route = "chat/completions" if "messages" in body else "completions"
        for pause in (*_PAUSES, None):
            try:
                answer = await self._client.post(route, json=body)
            except httpx2.RequestError:
                await asyncio.sleep(pause or 0)
                continue
            if pause is None or not (answer.is_server_error or answer.status_code in _PASSING):
                return answer
            asked = answer.headers.get("retry-after", "")
            await asyncio.sleep(min(float(asked), 60) if asked.isdecimal() else pause)
        raise LLMError("cannot be reached")
