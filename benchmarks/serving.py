"""A server of the benchmark's own, on loopback, and what it costs. Linux only."""

import gzip
import http.client
import json
import os
import re
import statistics
import subprocess
import sys
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import httpx
import numpy as np

from redraft.engine.offline.simulation import Row

REDRAFT = Path(sys.executable).with_name("redraft")


def yardstick(data: Path) -> float:
    """The seconds that carry a time from one machine to another: zlib on a fixed file."""
    text, times = gzip.decompress((data / "en-de/train.news.tsv.gz").read_bytes()), []
    for _ in range(5):
        start = time.process_time()
        zlib.compress(text, 9)
        times.append(time.process_time() - start)
    return statistics.median(times)


def stopwatch() -> Callable[[], tuple[float, float]]:
    """Gives the seconds since now: on the clock, and of CPU in this process and ended children."""
    start, used = time.perf_counter(), sum(os.times()[:4])
    return lambda: (time.perf_counter() - start, sum(os.times()[:4]) - used)


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    seconds_to_start: float

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def heap_megabytes(self) -> float:
        """Resident, without the model's mapped files, which are paged in as they are used."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("RssAnon:")[2].split()[0]) / 1024

    def connect(self, workspace: str) -> httpx.Client:
        url, named = f"http://127.0.0.1:{self.port}", {"workspace": workspace}
        return httpx.Client(base_url=url, params=named, timeout=600, trust_env=False)

    def peak_megabytes(self) -> float:
        """Resident, with the pages of the model that it has touched."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@contextmanager
def serve(model: Path | None, store: Path, *options: str) -> Iterator[Server]:
    start = time.perf_counter()
    command = [REDRAFT, "serve", "--store", store, "--port", "0", *options]
    command += ["--model", model] if model else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            found = (re.search(r"http://.*:(\d+)", line) for line in process.stdout or ())
            port = int(next(filter(None, found))[1])
            Client(port).call("/health")
            yield Server(process.pid, port, time.perf_counter() - start)
        finally:
            process.terminate()


class Client:
    """One connection, which times its calls."""

    def __init__(self, port: int, workspace: str = "default") -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)
        self._workspace = workspace
        self.milliseconds: dict[str, list[float]] = defaultdict(list)

    def call(self, path: str, body: str | None = None, kind: str = "application/json") -> bytes:
        start = time.perf_counter()
        method, payload = ("POST", body.encode()) if body else ("GET", None)
        self._connection.request(method, path, payload, {"Content-Type": kind})
        response = self._connection.getresponse()
        answer = response.read()
        self.milliseconds[path].append(1000 * (time.perf_counter() - start))
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}: {answer!r}")
        return answer

    def replay(self, rows: Iterable[Row]) -> list[str]:
        translations = []
        for row in rows:
            scopes = asdict(row.context) | {"workspace": self._workspace}
            del scopes["neighbours"], scopes["plural_form"]  # Only the editor knows them.
            answer = self.call("/translate", json.dumps({"text": row.source, **scopes}))
            translations.append(mt := json.loads(answer)["translation"])
            postedit = {"source": row.source, "target": row.target, "mt": mt}
            self.call("/postedit", json.dumps(postedit | scopes))
        return translations

    def percentiles(self, path: str) -> list[float]:
        """p50 and p95."""
        return np.percentile(self.milliseconds[path], [50, 95]).tolist()
