"""Where an LLM is, and how it is asked. Only the operator sets these."""

from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, field_validator

from redraft.neural.llm.styles import CHAT, check_style

MOST_SLOTS = 64


class LLMSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    # The API's base, as in http://localhost:11434/v1. A bare host gets the `/v1`.
    url: str
    # The model's name on that server.
    model: str = Field(min_length=1)
    # Sent as `Authorization: Bearer`.
    key: SecretStr = SecretStr("")
    # How many seconds a sentence waits for the LLM, retries included.
    timeout: float = Field(default=20, gt=0, le=3600)
    # How many sentences of a file are sent at once. None: as many as the server says it takes.
    slots: int | None = Field(default=None, ge=1, le=MOST_SLOTS)
    # More fields for each request. Reasoning is off by the first in llama.cpp and vLLM, and by
    # the second in Ollama.
    options: dict[str, Any] = {
        "chat_template_kwargs": {"enable_thinking": False},
        "reasoning_effort": "none",
    }
    # The name of a prompt style, or a template: see `styles`.
    prompt: Annotated[str, AfterValidator(check_style)] = CHAT

    @field_validator("url")
    @classmethod
    def _base(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("write it as in http://localhost:11434/v1")
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise ValueError("it takes no password and no query: give the key on its own")
        path = parts.path.rstrip("/")
        base = path.removesuffix("/chat/completions") if path else "/v1"
        return parts._replace(path=base).geturl()

    @field_validator("key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr) -> SecretStr:
        text = key.get_secret_value().strip()
        if not (text.isascii() and text.isprintable()):
            raise ValueError("it must be one line of ASCII")
        return SecretStr(text)
