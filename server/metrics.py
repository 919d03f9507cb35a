"""Prometheus metrics and the access log. Both name a request by its route, never by its URL."""

import logging
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from http import HTTPMethod
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

logger = logging.getLogger(__name__)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "redraft_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=registry,
        )
        self.seconds = Histogram(
            "redraft_request_seconds", "Time to answer.", ["method", "route"], registry=registry
        )
        self.in_flight = Gauge(
            "redraft_requests_in_flight",
            "Requests begun.",
            registry=registry,
            multiprocess_mode="livesum",
        )

    def join(self, pids: Iterable[int]) -> None:
        """Reports for all of a server's workers, which write their counts to one folder."""
        self.registry = CollectorRegistry()
        self.registry.register(_Workers(pids))


class _Workers(Collector):
    def __init__(self, pids: Iterable[int]) -> None:
        self._pids = pids

    def collect(self) -> Iterator[Metric]:
        pids = [pid for pid in self._pids if pid]
        folder = Path(os.environ["PROMETHEUS_MULTIPROC_DIR"])
        # The counters of a worker that has died still count, but it has no request in flight.
        files = [
            str(file)
            for file in folder.glob("*.db")
            if not file.name.startswith("gauge") or int(file.stem.rpartition("_")[2]) in pids
        ]
        yield from MultiProcessCollector.merge(files)  # type: ignore[no-untyped-call]
        yield GaugeMetricFamily("redraft_workers", "Workers that take connections.", len(pids))
        each = (ProcessCollector(pid=partial(int, pid), registry=None).collect() for pid in pids)
        for metrics in zip(*filter(None, each), strict=False):
            values = [metric.samples[0].value for metric in metrics]
            total = min if metrics[0].name == "process_start_time_seconds" else sum
            metrics[0].samples = [metrics[0].samples[0]._replace(value=total(values))]
            yield metrics[0]


class Measure:
    def __init__(self, app: ASGIApp, metrics: Metrics, access_log: bool) -> None:
        self.app = app
        self.metrics = metrics
        self.access_log = access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        start, status = time.perf_counter(), 500
        in_flight = ExitStack()

        async def note_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            if message["type"] == "http.response.start" and _is_stream(message):
                in_flight.close()
            await send(message)

        try:
            with in_flight:
                in_flight.enter_context(self.metrics.in_flight.track_inprogress())
                return await self.app(scope, receive, note_status)
        finally:
            seconds = time.perf_counter() - start
            # Callers cannot make up labels, so the number of series is bounded.
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            route = getattr(scope.get("route"), "path", "other")
            self.metrics.requests.labels(method, route, status).inc()
            self.metrics.seconds.labels(method, route).observe(seconds)
            if self.access_log:
                logger.info("%s %s %d %.0f ms", method, route, status, 1000 * seconds)


def _is_stream(start: Message) -> bool:
    """A stream of events stays open for hours, and is no load."""
    return Headers(scope=start).get("content-type", "").startswith("text/event-stream")
