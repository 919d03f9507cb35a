"""Who may reach the server, and how much they may ask of it."""

from typing import Annotated

from pydantic import BeforeValidator, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

MIB = 1 << 20


def _host_names(names: str | list[str]) -> list[str]:
    text = names if isinstance(names, str) else ",".join(names)
    return text.lower().replace(",", " ").split()


class ServerSettings(BaseSettings):
    """Each field also has a variable, as in `REDRAFT_MAX_REQUESTS`."""

    model_config = SettingsConfigDict(env_prefix="REDRAFT_", env_ignore_empty=True, frozen=True)

    # Names that the server goes by, besides localhost and IP addresses. `*` allows any.
    allowed_hosts: Annotated[list[str], NoDecode, BeforeValidator(_host_names)] = []
    # Serve other machines although the store has no keys.
    allow_anyone: bool = False
    # Log a line for each request. It holds the route, never the URL or any text.
    access_log: bool = False

    max_body_bytes: PositiveInt = 2 * MIB
    max_upload_bytes: PositiveInt = 256 * MIB
    # Requests in flight, running or waiting for a thread.
    max_requests: PositiveInt = 256
    # How long a request's body may stall.
    stall_seconds: PositiveFloat = 30
    # How long requests in flight get to finish after SIGTERM.
    shutdown_seconds: PositiveInt = 25
