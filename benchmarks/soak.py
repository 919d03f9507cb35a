"""A mixed load for a long time: are there errors, and does memory leak? Linux only.

    python -m benchmarks.soak MODEL

Translators in four workspaces translate, complete and confirm segments. In the first half their
post-edits are new. In the second half, still with new texts, each replaces an earlier one, so the
store stops growing and memory should too. Beside them, files are translated, dropped and cancelled,
memories imported and undone, and documents opened and deleted.
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import httpx
import numpy as np
import typer

from benchmarks.serving import Server, serve
from benchmarks.streams import DATA, Data, ModelFolder, print_header, print_row, read_streams
from redraft.engine.offline.simulation import Row

SAMPLES = 1800  # The heap rises and falls within seconds, so a few samples would show chance.


class Load:
    """Holds its clients back, so that the server uses a given share of a core."""

    def __init__(self, server: Server, seconds: float, cores: float) -> None:
        self.server, self._seconds, self._cores = server, seconds, cores
        self._start, self._spent = time.monotonic(), server.cpu_seconds()
        self.requests: Counter[str] = Counter()

    def share_done(self) -> float:
        return (time.monotonic() - self._start) / self._seconds

    def cores_used(self) -> float:
        return (self.server.cpu_seconds() - self._spent) / (time.monotonic() - self._start)

    def goes_on(self, rest: float) -> bool:
        time.sleep(random.uniform(0, 2 * rest))
        while self.cores_used() > self._cores and self.share_done() < 1:
            time.sleep(random.uniform(0, 2))
        return self.share_done() < 1

    def caller(self, http: httpx.Client) -> Callable[..., Any]:
        def call(method: str, path: str, **options: Any) -> Any:
            answer = http.request(method, path, **options).raise_for_status()  # It ends the run.
            self.requests[method] += 1
            return answer.json() if "json" in answer.headers["content-type"] else answer.text

        return call


def translate(load: Load, workspace: str, rows: list[Row]) -> None:
    ids: list[str] = []
    with load.server.connect(workspace) as http:
        call = load.caller(http)
        for n, row in enumerate(cycle(rows)):
            if not load.goes_on(1):
                return
            scopes = {"document": row.context.document, "translator": f"t{n % 3}"}
            asked = {"text": row.source, **scopes}
            mt = call("POST", "/translate", json=asked)["translation"]
            if n % 4 == 0:
                call("POST", "/translate", json=asked | {"prefix": row.target[:12]})
            if load.share_done() > 0.5:
                call("DELETE", f"/postedit/{ids.pop(random.randrange(len(ids)))}")
            postedit = {"source": row.source, "target": row.target, "mt": mt, **scopes}
            ids.append(call("POST", "/postedit", json=postedit)["id"])


def work_in_bulk(load: Load, rows: Iterator[Row]) -> None:
    def text(count: int) -> dict[str, tuple[str, bytes]]:
        return {"file": ("a.txt", "\n".join(row.source for row in islice(rows, count)).encode())}

    with load.server.connect("bulk") as http:
        call = load.caller(http)

        def translate_file() -> None:
            call("POST", "/translate/file", files=text(5))

        def drop_file() -> None:
            with suppress(httpx.TimeoutException):
                call("POST", "/translate/file", files=text(200), timeout=1)

        def cancel_file() -> None:
            job = call(
                "POST", "/translate/file", files=text(200), headers={"Prefer": "respond-async"}
            )
            call("DELETE", f"/jobs/{job['id']}")

        def import_and_undo() -> None:
            table = "".join(f"{row.source}\t{row.target}\n" for row in islice(rows, 300))
            report = call("POST", "/import", files={"file": ("a.tsv", table.encode())})
            call("GET", "/export")
            call("DELETE", f"/imports/{report['id']}")

        def open_and_delete() -> None:
            id = call("POST", "/projects/-/documents", files=text(200))["id"]
            call("GET", f"/projects/-/documents/{id}")
            call("DELETE", f"/projects/-/documents/{id}")

        for work in cycle(
            (translate_file, import_and_undo, drop_file, open_and_delete, cancel_file)
        ):
            if not load.goes_on(4):
                return
            work()


def main(
    model: ModelFolder,
    data: Data = DATA,
    neural: str = "google-t5/t5-small",
    minutes: float = 30,
    cores: Annotated[float, typer.Option(help="How much the server is to use.")] = 0.33,
) -> None:
    streams = read_streams(data, "test", None)
    others = [row for rows in read_streams(data, "dev", None).values() for row in rows]
    with (
        TemporaryDirectory() as scratch,
        ThreadPoolExecutor(len(streams) + 1) as pool,
        serve(model, Path(scratch, "store.db"), "--neural", neural) as server,
    ):
        load, heap = Load(server, 60 * minutes, cores), []
        clients = [pool.submit(translate, load, *stream) for stream in streams.items()]
        clients.append(pool.submit(work_in_bulk, load, cycle(others)))
        print_header("Minute", "Requests", "Least heap MB", "Median", "Most")
        for sample in range(1, SAMPLES + 1):
            time.sleep(60 * minutes / SAMPLES)
            heap.append(server.heap_megabytes())
            if sample % (SAMPLES // 10) == 0:
                spread = np.percentile(heap[-SAMPLES // 10 :], (0, 50, 100))
                print_row(minutes * sample / SAMPLES, load.requests.total(), *map(round, spread))
            for client in filter(Future.done, clients):
                client.result()
        used = load.cores_used()
        for client in clients:
            client.result()
    late = heap[SAMPLES // 2 :]
    slope = np.polyfit(np.linspace(0, minutes / 2, len(late)), late, 1)[0]
    print(f"Second half: {min(late):.0f} to {max(late):.0f} MB, {slope:+.2f} MB a minute.")
    # The heap rises and falls between two collections, so medians say more than its extremes.
    third, fourth = map(np.median, np.array_split(late, 2))
    print(f"Medians of the last two quarters: {third:.0f} and {fourth:.0f} MB.")
    print(f"No request failed. The server used {used:.2f} cores.")


if __name__ == "__main__":
    typer.run(main)
