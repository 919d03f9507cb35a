"""Many translators on one server for a long time: are there errors, and does memory leak?

    python benchmarks/soak.py MODEL STREAM... [--clients 16] [--minutes 10] [--think 1]

Starts its own server on loopback, with a new store. Each client translates a segment, thinks, and
confirms it. For the first half of the time the post-edits are new. In the second half they replace
the earlier ones, so the store stops growing and memory should too. Linux only.
"""

import argparse
import itertools
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import numpy as np

from redraft.engine import Model
from redraft.formats.memories.corpus import read_stream
from redraft.formats.unit import Unit

SAMPLES = 10


class Visitor:
    def __init__(self, number: int, url: str, think: float) -> None:
        self.name, self.think, self.random = f"translator-{number}", think, random.Random(number)
        self.http = httpx.Client(base_url=url, timeout=60, trust_env=False)
        self.milliseconds: dict[str, list[float]] = {"/translate": [], "/postedit": []}

    def work(self, units: list[Unit], halfway: float, end: float) -> None:
        confirmed = []
        for unit in itertools.takewhile(lambda _: time.monotonic() < halfway, units):
            self.confirm(len(confirmed), unit)
            confirmed.append(unit)
        while time.monotonic() < end:
            self.confirm(self.random.randrange(len(confirmed)), self.random.choice(units))

    def confirm(self, index: int, unit: Unit) -> None:
        scopes = {"translator": self.name, "document": unit.document}
        mt = self.post("/translate", text=unit.source, **scopes)["translation"]
        time.sleep(self.random.uniform(0, 2 * self.think))
        id = f"{self.name}/{index}"
        self.post("/postedit", id=id, source=unit.source, target=unit.target, mt=mt, **scopes)

    def post(self, path: str, **body: str) -> dict[str, str]:
        answer = self.http.post(path, json=body).raise_for_status()
        self.milliseconds[path].append(1000 * answer.elapsed.total_seconds())
        return answer.json()


def heap_megabytes(pid: int) -> float:
    """Resident memory without the model's mapped files, which are paged in as they are used."""
    status = Path(f"/proc/{pid}/status").read_text()
    return round(int(status.partition("RssAnon:")[2].split()[0]) / 1024, 1)


def soak(url: str, pid: int, units: list[Unit], options: argparse.Namespace) -> None:
    translators = [Visitor(number, url, options.think) for number in range(options.clients)]
    start, seconds, share = time.monotonic(), 60 * options.minutes, len(units) // options.clients
    with ThreadPoolExecutor(options.clients) as pool:
        working = [
            pool.submit(one.work, units[n * share :][:share], start + seconds / 2, start + seconds)
            for n, one in enumerate(translators)
        ]
        for _ in range(SAMPLES):
            time.sleep(seconds / SAMPLES)
            stored = httpx.get(f"{url}/postedits?limit=0", trust_env=False).json()["total"]
            elapsed = round(time.monotonic() - start)
            print(
                json.dumps({"s": elapsed, "stored": stored, "heap_mb": heap_megabytes(pid)}),
                flush=True,
            )
        for work in working:
            work.result()  # Any answer but a 200 ends the run here.
    for path in ("/translate", "/postedit"):
        times = [ms for one in translators for ms in one.milliseconds[path]]
        median, p95 = np.percentile(times, [50, 95]).round(1)
        print(json.dumps({"route": path, "requests": len(times), "p50_ms": median, "p95_ms": p95}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", type=Path)
    parser.add_argument("streams", type=Path, nargs="+")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--think", type=float, default=1, help="mean seconds before a post-edit")
    options = parser.parse_args()
    pair = Model.load(options.model).languages
    units = [unit for path in options.streams for unit in read_stream(path, *pair, Counter())]
    with tempfile.TemporaryDirectory() as folder:
        command = [Path(sys.executable).with_name("redraft"), "serve", "--model", options.model]
        command += ["--store", f"{folder}/store.db", "--host", "127.0.0.1", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = next(line for line in server.stdout if "http://" in line).split()[-1]
                soak(url, server.pid, units, options)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
