"""What busy clients gain by sharing their passes through the neural model. Linux only.

    python -m benchmarks.clients MODEL

Each client has a workspace of its own, and asks without a pause. Every run has a new server and
the same work: one client does the eight shares in turn.
"""

import json
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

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

_CLIENTS = 8


def main(model: ModelFolder, data: Data = DATA, segments: Segments = 60) -> None:
    rows = [row for rows in read_streams(data, "test", segments).values() for row in rows]
    warm_up = [row for rows in read_streams(data, "dev", 8).values() for row in rows]
    titles = "Clients", "Segments a CPU second", "Times one client's", "Segments a second"
    print_header("", *titles)
    for title, learns in ("Translating", False), ("Translating and post-editing", True):
        alone = None
        for at_once in 1, _CLIENTS:
            cpu, wall = costs(model, rows, warm_up, at_once, learns)
            alone = alone or cpu
            print_row(title, at_once, len(rows) / cpu, alone / cpu, len(rows) / wall)


def costs(
    model: Path, rows: Sequence[Row], warm_up: Sequence[Row], at_once: int, learns: bool
) -> tuple[float, float]:
    """The server's CPU seconds, and those on the clock."""
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(model, Path(folder, "store.db"), "--neural", MODEL) as server,
        ThreadPoolExecutor(at_once) as pool,
    ):

        def work(n: int) -> None:
            client, share = Client(server.port, f"w{n}"), rows[n::_CLIENTS]
            if learns:
                client.replay(share)
                return
            for row in share:
                client.call("/translate", json.dumps({"text": row.source, "workspace": f"w{n}"}))

        Client(server.port, "warm-up").replay(warm_up)
        cpu, wall = server.cpu_seconds(), time.perf_counter()
        list(pool.map(work, range(_CLIENTS)))
        return server.cpu_seconds() - cpu, time.perf_counter() - wall


if __name__ == "__main__":
    typer.run(main)
