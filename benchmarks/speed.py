"""What a translation and its post-edit cost, beside cdec. Run it on an idle machine.

    python -m benchmarks.speed MODEL [--plot docs/speed.png]

With `--plot` it also tries other pop limits and sample sizes, on the dev streams.
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, takewhile
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import typer

from benchmarks import streams
from benchmarks.serving import Client, serve, yardstick
from benchmarks.stages import stage_seconds
from benchmarks.streams import DATA, Data, ModelFolder, Segments, print_header, print_row
from benchmarks.tradeoff import draw_tradeoff
from redraft.engine import Engine, Model
from redraft.engine.offline.simulation import Row

_CDEC_SECONDS, _CDEC_YARDSTICK = 0.84, 0.74  # Measured on another machine.
_ROUND = 100  # Segments.

Streams = dict[str, list[Row]]


def main(
    model: ModelFolder, data: Data = DATA, segments: Segments = 500, plot: Path | None = None
) -> None:
    test = streams.read_streams(data, "test", segments)
    cdec = 1000 * _CDEC_SECONDS * yardstick(data) / _CDEC_YARDSTICK
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print_header("Over HTTP", "")
        ours = over_http(model, test, folder)
        print_row("cdec, to translate, CPU ms", cdec)
        print_row("Times cdec's speed", cdec / ours)
        for title, ratio in two_clients(model, test, folder).items():
            print_row(f"Two clients' throughput over one's, {title}", ratio)
        beside_other_work(model, test, folder)

        print_header("Stage", "CPU ms")
        some = [rows[: segments // 2] for rows in test.values()]
        for stage, seconds in stage_seconds(Model.load(model), some, folder).items():
            print_row(stage, 1000 * seconds / sum(map(len, some)))
    by_length(Model.load(model), test["news"])
    if plot:
        draw_tradeoff(model, streams.read_streams(data, "dev", segments // 2), plot)


def over_http(model: Path, test: Streams, folder: Path) -> float:
    """Each stream gets a new server. Returns the CPU milliseconds per segment."""
    runs, timings = [], Client(0)
    for name, rows in test.items():
        with serve(model, folder / f"{name}.db") as server:
            client, before, start = Client(server.port), server.cpu_seconds(), time.perf_counter()
            client.milliseconds = timings.milliseconds
            translations = client.replay(rows)
            runs.append(
                {
                    "Translation and post-edit, CPU ms": (
                        1000 * (server.cpu_seconds() - before) / len(rows)
                    ),
                    "Segments a second, one client": len(rows) / (time.perf_counter() - start),
                    "Seconds to start": server.seconds_to_start,
                    "Peak memory, MB": server.peak_megabytes(),
                    "BLEU, lowercased": streams.bleu(translations, rows),
                }
            )
    for title in runs[0]:
        print_row(title, mean(run[title] for run in runs))
    for path in ("/translate", "/postedit"):
        print_row(f"`{path}`, p50 and p95, ms", "{:.1f}, {:.1f}".format(*timings.percentiles(path)))
    return mean(run["Translation and post-edit, CPU ms"] for run in runs)


def two_clients(model: Path, test: Streams, folder: Path) -> dict[str, float]:
    """Two servers share nothing but the machine, so they show the most that it allows."""
    rows = [row for rows in test.values() for row in rows[:200]]
    ratios = {}
    for title, workspaces, servers in (
        ("in two workspaces", "ab", 1),
        ("in one workspace", "aa", 1),
        ("on two servers", "ab", 2),
    ):
        with ExitStack() as stack:
            teams = []
            for team in range(2):
                stores = (folder / f"{title} {team} {n}.db" for n in range(servers))
                ports = [stack.enter_context(serve(model, store)).port for store in stores]
                teams.append([Client(ports[n % servers], w) for n, w in enumerate(workspaces)])
            ratios[title] = _speedup(teams, rows)
    return ratios


def _speedup(teams: list[list[Client]], rows: list[Row]) -> float:
    """The first team's clients take turns, and the second's work at once, on the same segments.

    The teams alternate every few seconds, since a shared machine's speed drifts.
    """
    seconds = [0.0, 0.0]
    for first in range(0, len(rows), _ROUND):
        for n, team in enumerate(teams):
            part, start = rows[first : first + _ROUND], time.perf_counter()
            # At once, they draw on one queue, so that neither is idle at the end of a round.
            jobs = [iter(part)] * 2 if n else [part[::2], part[1::2]]
            with ThreadPoolExecutor(n + 1) as pool:
                list(pool.map(Client.replay, team, jobs))
            seconds[n] += time.perf_counter() - start
    return seconds[0] / seconds[1]


def beside_other_work(model: Path, test: Streams, folder: Path) -> None:
    rows = list(chain(test["lohelp"], test["handbook"], test["ted"]))
    table = "".join(f"{row.source} {n}\t{row.target} {n}\n" for n in range(3) for row in rows)
    form = f'--b\r\nContent-Disposition: form-data; name="file"; filename="a.tsv"\r\n\r\n{table}'
    long_text = "\n".join(row.source for row in rows)[:20_000]
    works = {
        "an import": ("/import", f"{form}\r\n--b--\r\n", "multipart/form-data; boundary=b"),
        "a long request": ("/translate", json.dumps({"text": long_text})),
    }
    for n, (title, work) in enumerate(works.items()):
        with serve(model, folder / f"busy{n}.db") as server, ThreadPoolExecutor() as pool:
            busy, client = pool.submit(Client(server.port).call, *work), Client(server.port)
            client.replay(takewhile(lambda _, busy=busy: not busy.done(), test["news"]))
            busy.result()
            times = "{:.1f}, {:.1f}".format(*client.percentiles("/translate"))
            print_row(f"`/translate` beside {title}, p50 and p95, ms", times)


def by_length(model: Model, rows: list[Row]) -> None:
    """Running text with its punctuation taken out, so that nothing can split it."""
    words = [word.lower() for row in rows for word in row.source.split() if word.isalpha()]
    engine = Engine(model)
    print_header("Words in the sentence", "CPU ms a word")
    for n, length in enumerate((40, 80, 160, 320, 640)):
        part, start = words[1280 * n :][:1280], time.process_time()
        for at in range(0, len(part), length):
            engine.translate(" ".join(part[at : at + length]))
        print_row(length, 1000 * (time.process_time() - start) / max(1, len(part)))


if __name__ == "__main__":
    typer.run(main)
