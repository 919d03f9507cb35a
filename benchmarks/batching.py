"""A whole file beside CTranslate2's bare drafts in batches of 32. Run it on an idle machine.

    pip install ctranslate2
    python -m benchmarks.batching MODEL FOLDER_FOR_THE_PEER

Both run t5-small with 8-bit weights. Redraft first learns the start of each stream, and the file
is what follows. Each run has a new engine, so that none finds another's drafts. Linux only.
With `--memory STORE`, each engine starts from a copy of that store.
"""

import gc
import os
import shutil
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

import typer

from benchmarks.drafting_cost import ctranslate2_peer
from benchmarks.serving import stopwatch
from benchmarks.streams import (
    DATA,
    Data,
    ModelFolder,
    Segments,
    bleu,
    print_header,
    print_row,
    read_streams,
)
from benchmarks.t5_drafts import MODEL
from redraft.cli.main import GC_THRESHOLDS
from redraft.engine import Context, Engine, Model
from redraft.engine.exchange.files import translate_file
from redraft.engine.offline.simulation import Row
from redraft.language.word_caches import forget_words
from redraft.neural import open_drafter
from redraft.neural.encoders.loading import open_encoders
from redraft.store.store import Store

_CONTEXT = Context(document="file", domain="all", translator="one")

Translate = Callable[[list[str]], list[str]]


def main(
    model: ModelFolder,
    cache: Path,
    data: Data = DATA,
    part: str = "test",
    postedits: Segments = 20,
    segments: Segments = 80,
    rounds: int = 3,
    memory: Path | None = None,
) -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    streams = read_streams(data, part, postedits + segments).values()
    learned = [row for rows in streams for row in rows[:postedits]]
    rows = list({row.source: row for rows in streams for row in rows[postedits:]}.values())
    sources, cores = [row.source for row in rows], sorted(os.sched_getaffinity(0))
    peer, scratch = ctranslate2_peer(cache), TemporaryDirectory()

    def taught(processes: int = 1) -> Engine:
        copy = memory and shutil.copy(memory, Path(mkdtemp(dir=scratch.name), "store.db"))
        return taught_engine(model, learned, processes, Store(str(copy)) if copy else None)

    setups: dict[str, tuple[int, Callable[[], Translate]]] = {
        "CTranslate2, bare and greedy": (1, lambda: peer),
        "A file on one core": (1, lambda: partial(as_file, taught())),
        "The same, just after a restart": (1, lambda: partial(as_file, restarted(taught()))),
        "On two cores, as in a server": (2, lambda: partial(as_file, taught())),
        "On two cores, as in a command": (2, lambda: partial(as_file, taught(2))),
        "One segment at a time": (1, lambda: partial(one_at_a_time, taught())),
    }
    as_file(taught(), sources[::8])  # The dictionaries are loaded at their first use.
    times, texts = defaultdict(list), {}
    for _ in range(rounds):
        for title, (count, make) in setups.items():
            os.sched_setaffinity(0, cores[:count])
            translate = make()
            elapsed = stopwatch()
            texts[title] = translate(sources)
            times[title].append(elapsed())

    words, first = sum(len(source.split()) for source in sources), None
    print(f"{len(rows)} segments, {words:,} words, after {len(learned)} post-edits")
    print_header("", "BLEU", "CPU s", "Times the first", "Seconds", "Words a CPU second")
    for title, each in times.items():
        wall, cpu = map(median, zip(*each, strict=True))
        first = first or cpu
        print_row(title, bleu(texts[title], rows), cpu, cpu / first, wall, round(words / cpu))
    _, *ours = texts.values()
    differing = sum(len(set(each)) > 1 for each in zip(*ours, strict=True))
    print(f"Redraft's translations differ in {differing} segments.")
    scratch.cleanup()


def taught_engine(
    model: Path, rows: list[Row], processes: int = 1, store: Store | None = None
) -> Engine:
    forget_words()  # Or it would find the file's own words in the caches.
    loaded = Model.load(model)
    drafter = open_drafter(MODEL, *loaded.languages)
    encoders = open_encoders(MODEL, has_drafter=True)
    engine = Engine(loaded, store, drafter=drafter, encoders=encoders, processes=processes)
    for row in rows:
        engine.learn(
            row.source, row.target, _CONTEXT, mt=engine.translate(row.source, _CONTEXT).text
        )
    return engine


def restarted(engine: Engine) -> Engine:
    """Its model has yet to read the post-edits."""
    forget_words()
    drafter = open_drafter(MODEL, *engine.model.languages)
    encoders = open_encoders(MODEL, has_drafter=True)
    return Engine(engine.model, engine.store, drafter=drafter, encoders=encoders)


def as_file(engine: Engine, sources: list[str]) -> list[str]:
    data = translate_file(engine, "\n".join(sources).encode(), "file.txt", _CONTEXT).data
    return data.decode().split("\n")


def one_at_a_time(engine: Engine, sources: list[str]) -> list[str]:
    return [engine.translate(source, _CONTEXT, will_learn=False).text for source in sources]


if __name__ == "__main__":
    typer.run(main)
