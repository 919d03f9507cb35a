"""What a hundred thousand post-edits cost. Run it on an idle machine.

    python -m benchmarks.growth MODEL

The post-edits are pairs of the training corpus in shuffled order. Give it a model that has seen few
of them, such as the tenth that `benchmarks.scaling` trains. After the restart, a small workspace of
the same store is asked first, while the large one loads.
"""

import json
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.serving import REDRAFT, Client, serve
from benchmarks.streams import (
    DATA,
    Data,
    ModelFolder,
    print_header,
    print_row,
    read_streams,
    shuffled_corpus,
)

_SMALL = 100  # Post-edits.


def main(model: ModelFolder, data: Data = DATA, most: int = 100_000) -> None:
    lines = shuffled_corpus(data / "en-de")[::-1]
    rows = [row for rows in read_streams(data, "test", 100).values() for row in rows]
    titles = (
        "Import, pairs/s",
        "Start, s",
        "A small workspace's first answer, s",
        "First answer, s",
        "Peak MB",
        "p95 translate, ms",
        "p95 post-edit, ms",
    )
    print_header("Post-edits", *titles)
    for count in (1000, most):
        with TemporaryDirectory() as scratch:
            table, store = Path(scratch, "memory.tsv"), Path(scratch, "store.db")
            table.write_text("".join(lines[:count]), "utf-8")
            start = time.perf_counter()
            command = [REDRAFT, "import", table, "--model", model, "--store", store]
            subprocess.run(command, check=True, capture_output=True)
            rate = count / (time.perf_counter() - start)
            table.write_text("".join(lines[:_SMALL]), "utf-8")
            subprocess.run([*command, "--workspace", "small"], check=True, capture_output=True)
            with serve(model, store) as server:
                client, start = Client(server.port), time.perf_counter()
                times = [server.seconds_to_start]
                for workspace in ("small", "default"):
                    body = json.dumps({"text": "Open the file.", "workspace": workspace})
                    Client(server.port).call("/translate", body)
                    times.append(server.seconds_to_start + time.perf_counter() - start)
                client.replay(rows)
                p95 = (client.percentiles(path)[1] for path in ("/translate", "/postedit"))
                memory = round(server.peak_megabytes())
                print_row(f"{count:,}", round(rate), *times, memory, *p95)


if __name__ == "__main__":
    typer.run(main)
