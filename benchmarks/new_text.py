"""Does a server's memory level off while it translates text that it has never seen? Linux only.

    python -m benchmarks.new_text MODEL

The sentences are the short ones of the training corpus, so give it a model that has not seen them,
such as the starter model of `redraft demo`. Nothing is learned: post-edits are meant to take
memory, and `benchmarks.growth` says how much.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import typer

from benchmarks.serving import Client, serve
from benchmarks.streams import DATA, Data, ModelFolder, print_header, print_row, shuffled_corpus

CLIENTS = 2
ROWS = 10


def main(
    model: ModelFolder,
    data: Data = DATA,
    neural: str = "google-t5/t5-small",
    sentences: int = 20_000,
    words: Annotated[int, typer.Option(help="The most that a sentence may have.")] = 5,
) -> None:
    sources = dict.fromkeys(line.split("\t")[0] for line in shuffled_corpus(data / "en-de"))
    texts = [text for text in sources if 2 <= len(text.split()) <= words][:sentences]
    if len(texts) < sentences:
        raise typer.BadParameter(f"the corpus has only {len(texts):,} that are so short")
    with (
        TemporaryDirectory() as scratch,
        serve(model, Path(scratch, "store.db"), "--neural", neural) as server,
        ThreadPoolExecutor(CLIENTS) as pool,
    ):

        def heap_after(text: str) -> float:
            Client(server.port).call("/translate", json.dumps({"text": text}))
            return server.heap_megabytes()

        print_header("Sentences", "Least heap MB", "Median", "Most", "CPU s")
        heap, step = [], sentences // ROWS
        for sample in pool.map(heap_after, texts):
            heap.append(sample)
            if len(heap) % step == 0:
                spread = np.percentile(heap[-step:], (0, 50, 100)).tolist()
                print_row(f"{len(heap):,}", *spread, round(server.cpu_seconds()))
    late = heap[sentences // 2 :]
    slope = np.polyfit(range(len(late)), late, 1)[0]
    print(f"A line through the second half changes by {slope * len(late):+.1f} MB.")


if __name__ == "__main__":
    typer.run(main)
