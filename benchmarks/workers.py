"""What a second worker gains, on a machine with two idle cores.

    python -m benchmarks.workers MODEL

Two translators each translate and post-edit their own segments, in one workspace. Every run has a
new server and the same work. Two servers that share nothing show what the machine allows.
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import mean

import typer

from benchmarks.serving import Client, serve
from benchmarks.streams import (
    DATA,
    Data,
    ModelFolder,
    Segments,
    print_header,
    print_row,
    read_streams,
)
from benchmarks.t5_drafts import MODEL
from redraft.engine.offline.simulation import Row

_WARM_UP = 4  # Segments for each client.
_SETUPS = {  # Servers, workers in each, and clients at a time.
    "One worker, one client": (1, 1, 1),
    "Two workers, two clients": (1, 2, 2),
    "One worker, two clients": (1, 1, 2),
    "Two servers with a store each": (2, 1, 2),
}


def main(
    model: ModelFolder,
    data: Data = DATA,
    neural: str = MODEL,
    segments: Segments = 40,
    rounds: int = 2,
) -> None:
    rows = [row for rows in read_streams(data, "test", segments).values() for row in rows]
    rows.sort(key=lambda row: len(row.source))  # So that the two have as much to do.
    warm_up = read_streams(data, "dev", _WARM_UP)["news"]
    rates = defaultdict(list)
    for number in range(rounds):  # There and back, as the machine drifts.
        for title, setup in list(_SETUPS.items())[:: (-1) ** number]:
            rates[title].append(rate(model, neural, [rows[::2], rows[1::2]], warm_up, *setup))
    alone = mean(next(iter(rates.values())))
    print_header(f"--neural {neural}", "Segments a second", "Times the first", "Each round")
    for title, each in rates.items():
        print_row(title, mean(each), mean(each) / alone, ", ".join(f"{r:.1f}" for r in each))


def rate(
    model: Path,
    neural: str,
    shares: Sequence[Sequence[Row]],
    warm_up: Sequence[Row],
    servers: int,
    workers: int,
    at_once: int,
) -> float:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        options = "--neural", neural, "--workers", str(workers)
        stores = (Path(folder, f"{n}.db") for n in range(servers))
        ports = [stack.enter_context(serve(model, store, *options)).port for store in stores]
        clients = [Client(ports[n % servers]) for n in range(len(shares))]
        for n, client in enumerate(clients):
            client.replay(replace(row, source=f"{row.source} {n}") for row in warm_up)
        start = time.perf_counter()
        with ThreadPoolExecutor(at_once) as pool:
            list(pool.map(Client.replay, clients, shares))
        return sum(map(len, shares)) / (time.perf_counter() - start)


if __name__ == "__main__":
    typer.run(main)
