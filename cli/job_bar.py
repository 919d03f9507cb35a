"""A progress bar for a job that a server runs."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Any

from redraft.cli.output import shows_bars, timed_bar
from redraft.cli.remote import Remote
from redraft.text.errors import InputError

_ASK_EVERY = 1  # Seconds.


@contextmanager
def job_bar(remote: Remote, label: str) -> Iterator[str | None]:
    """Gives the id to send with the request. It is None where no one would see a bar."""
    if not shows_bars():
        yield None
        return
    id, ended = secrets.token_hex(8), Event()
    job: dict[str, Any] = {}
    with timed_bar(label, lambda: job.get("seconds_left")) as show:

        def follow() -> None:
            while not ended.wait(_ASK_EVERY):
                # The file may still be on its way. The request itself reports any real failure.
                with suppress(InputError):
                    job.update(remote.json("GET", f"/jobs/{id}"))
                    show(job["done"], job["total"])

        Thread(target=follow, daemon=True).start()
        try:
            yield id
        finally:
            ended.set()
