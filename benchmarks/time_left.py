"""How true a job's `seconds_left` is, a quarter and half of the way through a file.

    python -m benchmarks.time_left MODEL ../shared/data/en-de/handbook.test.tsv

The stream's sources are translated as one text file: alone, and then with a client that starts to
translate without a pause once the job has done a fifth. Beside each estimate stands the plain one,
from the time since the job began.
"""

import json
import time
from collections import Counter
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import typer

from benchmarks.serving import Client, Server, serve
from benchmarks.streams import ModelFolder, print_header, print_row
from redraft.engine import Model
from redraft.formats.memories.corpus import read_stream

_ASK_EVERY = 0.25  # Seconds.
_JOINS_AT = 0.2
_SHARES = 0.25, 0.5


def main(model: ModelFolder, stream: Path, neural: str = "none", segments: int = 100_000) -> None:
    units = read_stream(stream, *Model.load(model).languages, Counter())
    sources = [unit.source for unit in units][:segments]
    print_header("Server", "Done", "True, s", "Estimate, s", "Error", "The plain one's")
    for name, is_shared in ("Idle", False), ("Shared", True):
        with (
            TemporaryDirectory() as scratch,
            serve(model, Path(scratch, "store.db"), "--neural", neural) as server,
        ):
            *readings, (end, _, _) = _follow(server, sources, is_shared=is_shared)
        for share in _SHARES:
            at, done, left = next(it for it in readings if it[1] >= share)
            errors = (f"{it / (end - at) - 1:+.0%}" for it in (left, at * (1 - done) / done))
            print_row(name, f"{share:.0%}", end - at, left, *errors)


def _follow(
    server: Server, sources: list[str], *, is_shared: bool
) -> list[tuple[float, float, float]]:
    """Readings of the seconds since the start, the share that is done, and the estimate."""
    ended = Event()

    def translate() -> None:
        client = Client(server.port)
        for source in cycle(reversed(sources)):
            if ended.is_set():
                return
            client.call("/translate", json.dumps({"text": source}))

    other = Thread(target=translate)
    readings, start = [], time.perf_counter()
    with server.connect("default") as http:
        files = {"file": ("a.txt", "\n".join(sources).encode())}
        sent = http.post("/translate/file", files=files, headers={"Prefer": "respond-async"})
        job = sent.raise_for_status().json()
        while job["state"] in ("waiting", "running"):
            time.sleep(_ASK_EVERY)
            job = http.get(f"/jobs/{job['id']}").json()
            done = job["done"] / (job["total"] or 1)
            readings.append((time.perf_counter() - start, done, job["seconds_left"] or 0))
            if is_shared and done >= _JOINS_AT and not other.ident:
                other.start()
    ended.set()
    if other.ident:
        other.join()
    assert job["state"] == "done", job
    return readings


if __name__ == "__main__":
    typer.run(main)
