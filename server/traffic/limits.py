"""How much a process takes on, in all and from any one client."""

import asyncio
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Event, Lock

from fastapi import HTTPException

from redraft.server.settings import ServerSettings
from redraft.server.traffic.priority import Priority
from redraft.server.traffic.turns import Turns


class Quota:
    """At most so many places at once under each name."""

    def __init__(self, most: int, refusal: str, retry_seconds: int = 1) -> None:
        self._most, self._refusal = most, refusal.format(most)
        self._headers = {"Retry-After": str(retry_seconds)}
        self._taken: Counter[Hashable] = Counter()
        self._lock = Lock()

    @contextmanager
    def place(self, name: Hashable = None) -> Iterator[None]:
        with self._lock:
            if self._taken[name] >= self._most:
                raise HTTPException(429, f"{self._refusal}: try again shortly", self._headers)
            self._taken[name] += 1
        try:
            yield
        finally:
            with self._lock:
                self._taken[name] -= 1
                if not self._taken[name]:
                    del self._taken[name]


class Traffic:
    """All that the requests of one process share."""

    def __init__(self, settings: ServerSettings) -> None:
        self.settings = settings
        self.requests = Quota(settings.max_requests, "over {} requests are in flight")
        self.requests_by_key = Quota(
            settings.max_requests_per_key, "this key has {} requests in flight"
        )
        # However many keys a workspace has, it leaves room for the others.
        share = max(settings.max_requests // 2, settings.max_requests_per_key)
        self.requests_by_workspace = Quota(share, "this workspace has {} requests in flight")
        self.streams = Quota(settings.max_streams, "{} streams are open")
        self.jobs = Quota(settings.max_jobs, "the server has {} jobs to do", 10)
        half = max(settings.max_jobs // 2, 1)
        self.jobs_by_workspace = Quota(half, "this workspace has {} jobs under way", 10)
        self.jobs_by_key = Quota(settings.max_jobs_per_key, "this key has {} jobs under way", 10)
        self.priority = Priority()
        self.turns = Turns(settings.job_threads)
        self.closed = Event()  # Set when the work that is left must stop.
        self.cutoffs: dict[asyncio.Timeout, bool] = {}  # Of each request: is it a stream?

    def wind_down(self, seconds: float) -> None:
        """Ends the streams now, and after so many seconds all other requests."""
        loop = asyncio.get_running_loop()

        def cut(*, only_streams: bool) -> None:
            for cutoff, is_stream in self.cutoffs.items():
                if (is_stream or not only_streams) and cutoff.when() is None:
                    cutoff.reschedule(loop.time())

        cut(only_streams=True)
        loop.call_later(seconds, self.closed.set)
        loop.call_later(seconds, lambda: cut(only_streams=False))
