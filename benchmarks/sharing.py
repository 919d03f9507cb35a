"""What it costs that many clients read one large memory.

python -m benchmarks.sharing
"""

import gc
import resource
import subprocess
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.serving import REDRAFT
from benchmarks.streams import DATA, Data, print_header, print_row, read_streams, shuffled_corpus
from redraft.engine import Context, Engine, Model
from redraft.store.shares import Shares
from redraft.store.store import Store
from redraft.store.workspaces import delete_workspace

_OWN = 50  # Post-edits of each client.
_SHARED = "general"


def resident_mb() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def fill(store: Path, lines: list[str]) -> None:
    with TemporaryDirectory() as scratch:
        (table := Path(scratch, "memory.tsv")).write_text("".join(lines), "utf-8")
        options = ["--source", "en", "--target", "de", "--workspace", _SHARED, "--store", store]
        subprocess.run([REDRAFT, "import", table, *options], check=True, capture_output=True)


def measure(store: Store, data: Path, clients: int) -> None:
    """The owner, alone in its workspace, and a reader take turns at each sentence."""
    model, names = Model.empty("en", "de"), [f"client {n}" for n in range(clients)]
    own = [row for rows in read_streams(data, "dev", _OWN).values() for row in rows]
    texts = [row.source for rows in read_streams(data, "test", 40).values() for row in rows]
    for name in names:
        delete_workspace(store.database, name)
        Shares(store.database).share(_SHARED, name)
    engine, empty = Engine(model, store), resident_mb()
    units = len(engine.system(_SHARED).workspace.unshared().own)
    loaded, sizes = resident_mb(), []
    for n, name in enumerate(names):
        pairs = own[n % 4 * _OWN :][:_OWN]
        for row in pairs:
            engine.learn(row.source, row.target, Context(name))
        sizes.append(resident_mb())
    seconds = dict.fromkeys((_SHARED, names[0]), 0.0)
    for n, text in enumerate(texts):
        for name in list(seconds)[:: 1 if n % 2 else -1]:
            start = time.process_time()
            engine.translate(text, Context(name), will_learn=False)
            seconds[name] += time.process_time() - start
    each = (sizes[-1] - sizes[0]) / (clients - 1)
    times = (1000 * it / len(texts) for it in seconds.values())
    print_header("Units", "The memory, MB", "Each further client, MB", "Owner, ms", "Reader, ms")
    print_row(f"{units:,}", round(loaded - empty), each, *times)


def main(
    data: Data = DATA,
    units: int = 200_000,
    clients: Annotated[int, typer.Option(min=2)] = 6,
    store: Annotated[Path | None, typer.Option(help="Keeps the import for another run.")] = None,
) -> None:
    with TemporaryDirectory() as scratch:
        if not (store := store or Path(scratch, "store.db")).exists():
            fill(store, shuffled_corpus(data / "en-de")[:units])
        with closing(Store(store)) as opened:
            measure(opened, data, clients)


if __name__ == "__main__":
    typer.run(main)
