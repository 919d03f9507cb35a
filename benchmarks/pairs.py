"""What a language pair costs a server: before its first use, and after it.

    python -m benchmarks.pairs

All pairs lead from English to German or French, in their regions, so that t5-small can draft each.
"""

import json
import tempfile
from pathlib import Path
from statistics import median

import typer

from benchmarks.serving import Client, serve
from benchmarks.streams import print_header, print_row
from benchmarks.t5_drafts import MODEL

_SOURCES = ["en-US", "en-GB", "en-AU", "en-CA", "en-IN"]
_TARGETS = ["de-DE", "fr-FR", "de-AT", "fr-CA", "de-CH", "fr-BE"]
PAIRS = [(source, target) for source in _SOURCES for target in _TARGETS]


def main(neural: str = MODEL, starts: int = 3) -> None:
    seconds, idle = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        for count in (2, len(PAIRS)):
            options = [f"--pair={source}:{target}" for source, target in PAIRS[:count]]
            times = []
            for n in range(starts):
                store = Path(folder, f"{count}-{n}.db")
                with serve(None, store, "--neural", neural, *options) as server:
                    times.append((server.seconds_to_start, server.cpu_seconds()))
                    idle[count] = server.heap_megabytes()
            seconds[count] = [median(each) for each in zip(*times, strict=True)]
        with serve(None, store, "--neural", neural, *options) as server:
            used = []
            for source, target in PAIRS:
                body = {"text": "The house is red.", "source_lang": source, "target_lang": target}
                Client(server.port).call("/translate", json.dumps(body))
                used.append(server.heap_megabytes())
    more = len(PAIRS) - 2
    print_header(f"{len(PAIRS)} pairs, --neural {neural}", "")
    print_row("Start on a new store, s", seconds[len(PAIRS)][0])
    print_row("The same, CPU s", seconds[len(PAIRS)][1])
    print_row("Heap at the start, MB", idle[len(PAIRS)])
    print_row("A pair that was never used, MB", (idle[len(PAIRS)] - idle[2]) / more)
    print_row("The first two to be used, with their neural model, MB", used[1] - idle[len(PAIRS)])
    print_row("Each further pair after a translation, MB", (used[-1] - used[1]) / more)


if __name__ == "__main__":
    typer.run(main)
