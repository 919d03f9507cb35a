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
    # Processes that answer. The limits below hold for each.
    workers: PositiveInt = 1
    # MiB that a process's models may take, before those of the least recently used pairs leave.
    memory: PositiveInt = 4096

    max_body_bytes: PositiveInt = 2 * MIB
    max_upload_bytes: PositiveInt = 256 * MIB
    # Of an upload that is packed with gzip, or is an office file.
    max_unpacked_bytes: PositiveInt = 512 * MIB
    # Of one document.
    max_segments: PositiveInt = 200_000
    # Requests in flight, running or waiting for a thread.
    max_requests: PositiveInt = 256
    max_requests_per_key: PositiveInt = 64
    # Open streams of events, which do not count as requests.
    max_streams: PositiveInt = 1000
    # Jobs, such as files and imports, at work or waiting. One workspace gets at most half.
    max_jobs: PositiveInt = 32
    max_jobs_per_key: PositiveInt = 8
    # Jobs that compute at the same time. One that translates uses several cores by itself.
    job_threads: PositiveInt = 1
    # How long a request's body may stall.
    stall_seconds: PositiveFloat = 30
    # After SIGTERM, the process is gone within this time. Requests get all but its last second.
    shutdown_seconds: PositiveInt = 25
