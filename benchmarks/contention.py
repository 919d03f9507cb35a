"""How much two bulk jobs slow down a translator. Run it on an idle machine.

    python -m benchmarks.contention MODEL

Each segment is translated and confirmed twice, in two workspaces that so learn the same: in one
while the server is idle, and in the other beside two jobs. Rounds of the two take turns, and take
turns at going first, so that neither caches nor a drifting machine favour one.
"""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.serving import Client, Server, serve
from benchmarks.streams import (
    DATA,
    Data,
    ModelFolder,
    print_header,
    print_row,
    read_streams,
    shuffled_corpus,
)

ROUND = 10  # Segments.
THINK = 0.4  # The most seconds before a request. Jobs work meanwhile, so it finds them mid-step.
PAIRS = 5000  # Of the import: more than it gets through in a round.


@contextmanager
def two_jobs(server: Server, lines: list[str], done: dict[str, int]) -> Iterator[None]:
    """A file to translate and a memory to import, each of another workspace."""
    sources = "".join(line.partition("\t")[0] + "\n" for line in lines)
    jobs = {"/translate/file": ("a.txt", sources), "/import": ("a.tsv", "".join(lines))}
    with server.connect("files") as files, server.connect("memories") as memories:
        clients = dict(zip(jobs, (files, memories), strict=True))
        for path, (name, text) in jobs.items():
            sent = {"files": {"file": (name, text.encode())}, "data": {"id": f"j{done['rounds']}"}}
            clients[path].post(path, headers={"Prefer": "respond-async"}, **sent).raise_for_status()
        yield
        address = f"/jobs/j{done['rounds']}"
        for path, http in clients.items():
            job = http.delete(address).raise_for_status().json()
            if job["state"] != "cancelling":
                raise RuntimeError(f"the job of {path} was {job['state']} before the round ended")
            done[path] += job["done"] if job["total"] else 0
        for http in clients.values():
            while http.get(address).json()["state"] == "cancelling":
                time.sleep(0.2)
        done["rounds"] += 1
        time.sleep(1)  # The server forgets what was undone.


def main(
    model: ModelFolder,
    data: Data = DATA,
    neural: str = "google-t5/t5-small",
    segments: Annotated[int, typer.Option(min=ROUND)] = 60,
) -> None:
    rows = [row for rows in read_streams(data, "test", segments // 4 + 1).values() for row in rows]
    corpus, chance = shuffled_corpus(data / "en-de"), random.Random(0)
    done = {"rounds": 0, "/translate/file": 0, "/import": 0}
    with (
        TemporaryDirectory() as scratch,
        serve(model, Path(scratch, "s.db"), "--neural", neural) as server,
    ):
        Client(server.port, "warm-up").replay(read_streams(data, "dev", 3)["news"])
        idle, busy = Client(server.port, "idle"), Client(server.port, "busy")
        for start in range(0, segments, ROUND):
            for client in (idle, busy) if start // ROUND % 2 else (busy, idle):
                lines = chance.sample(corpus, PAIRS)
                with two_jobs(server, lines, done) if client is busy else nullcontext():
                    for row in rows[start : start + ROUND]:
                        time.sleep(chance.uniform(0, THINK))
                        client.replay([row])
    print_header("ms", "Idle p50", "p95", "Beside two jobs p50", "p95", "Ratio of p95")
    for path in ("/translate", "/postedit"):
        alone, beside = idle.percentiles(path), busy.percentiles(path)
        print_row(path, *map(round, (*alone, *beside)), beside[1] / alone[1])
    print(
        f"The jobs translated {done['/translate/file']} lines and learned {done['/import']} pairs."
    )


if __name__ == "__main__":
    typer.run(main)
