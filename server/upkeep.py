"""What a process does between requests, so that no request has to."""

import asyncio
import ctypes
import gc
import logging
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Event, Thread

import anyio.to_thread
from fastapi import FastAPI

from redraft.server.service import Service
from redraft.server.traffic.limits import Traffic
from redraft.server.traffic.priority import Rank
from redraft.store import jobs, staging
from redraft.store.store import StoreUnavailableError
from redraft.text.pacing import paced_by

logger = logging.getLogger(__name__)

_EVERY = 0.5  # Seconds between two looks at the log.
_EXPIRE_EVERY = 60
_COLLECT_EVERY = 5
_COLLECTING = 0.01  # The most of its time that the process spends so.
_REST_AFTER_FAILURE = 30
# glibc keeps what each thread has freed for that thread, unless it is asked to give it back.
_trim = getattr(
    ctypes.CDLL(None) if sys.platform == "linux" else None, "malloc_trim", lambda _: None
)


class _StoppedError(Exception):
    pass


class Upkeep(Thread):
    """Reads the log ahead of requests. While nothing is written, that costs one small query."""

    def __init__(self, service: Service, traffic: Traffic) -> None:
        super().__init__(name="upkeep", daemon=True)
        self._service, self._traffic = service, traffic
        self._stopped = Event()
        self._expire_at, self._collect_at = 0.0, time.monotonic() + _COLLECT_EVERY

    def run(self) -> None:
        rest = 0.0
        with paced_by(self._between_steps):
            while not self._stopped.wait(rest):
                rest = _EVERY
                try:
                    self._between_steps()
                    self.do_round()
                except (_StoppedError, StoreUnavailableError):
                    pass  # Requests report a store that is away.
                except Exception:
                    logger.exception("Upkeep failed.")
                    rest = _REST_AFTER_FAILURE

    def do_round(self) -> None:
        latest = self._service.store.latest()
        for engine in list(self._service.engines):
            if engine.sequence < latest:
                engine.catch_up()
        if time.monotonic() > self._expire_at:
            self._expire_at = time.monotonic() + _EXPIRE_EVERY
            jobs.expire(self._service.store.database)
            staging.sweep(self._service.store.database)

    def stop(self) -> None:
        self._stopped.set()
        self.join()

    def _between_steps(self) -> None:
        self._traffic.priority.give_way(Rank.BULK)
        if self._stopped.is_set():
            raise _StoppedError
        has_worked = any(gc.get_count()[1:])
        if has_worked and (start := time.monotonic()) > self._collect_at:
            # Python would go by a count of objects, but a few may hold much memory.
            spent = time.thread_time()
            gc.collect()
            _trim(0)
            self._collect_at = start + max(
                _COLLECT_EVERY, (time.thread_time() - spent) / _COLLECTING
            )


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    traffic: Traffic = app.state.traffic
    # Each job has a thread, mostly to wait in, and one key must not be able to take all the rest.
    settings, spare = traffic.settings, 16
    threads = settings.max_jobs + settings.max_requests_per_key + spare
    anyio.to_thread.current_default_thread_limiter().total_tokens = threads
    upkeep = Upkeep(app.state.service, traffic)
    # Full collections are left to upkeep. Python's own would slow the loading of a large workspace.
    usual = gc.get_threshold()
    gc.set_threshold(5000, 20, 2**30)
    upkeep.start()
    try:
        yield
    finally:
        await asyncio.to_thread(upkeep.stop)
        gc.set_threshold(*usual)
