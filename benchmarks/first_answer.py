"""How long a server takes from its start to its first translation. Run it on an idle machine.

    python -m benchmarks.first_answer MODEL STORE

It adds nothing to the store, so one large `redraft import` serves any number of runs.
"""

import json
import time
from pathlib import Path

import numpy as np
import typer

from benchmarks.serving import Client, serve
from benchmarks.streams import ModelFolder, print_header, print_row


def main(model: ModelFolder, store: Path, neural: str = "none", restarts: int = 5) -> None:
    rounds = []
    for _ in range(restarts):
        start = time.perf_counter()
        with serve(model, store, "--neural", neural) as server:
            ready = server.seconds_to_start, server.cpu_seconds()
            Client(server.port).call("/translate", json.dumps({"text": "Open the file."}))
            rounds.append((*ready, time.perf_counter() - start, server.cpu_seconds()))
    print_header("Seconds", "Start", "Its CPU", "First answer", "Its CPU")
    for name, summary in ("Least", np.min), ("Median", np.median), ("Most", np.max):
        print_row(name, *summary(rounds, axis=0).tolist())


if __name__ == "__main__":
    typer.run(main)
