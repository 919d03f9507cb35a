"""What adapting a draft gains: t5-small's on the streams, and a stronger model's on MLQE-PE.

python -m benchmarks.drafts MODEL FOLDER_FOR_DRAFTS

With `--llm URL --llm-model NAME`, it measures that LLM on the streams instead.
"""

import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer
from sacrebleu.metrics import TER

from benchmarks import streams
from benchmarks.llm import compare_llm
from benchmarks.streams import DATA, Data, ModelFolder, Segments, bleu, print_header, print_row
from benchmarks.t5_drafts import MODEL, t5_drafts
from redraft.cli.llm import LLMModelOption, LLMOption, LLMTimeoutOption, open_llm
from redraft.engine import Context, Engine, Model, Settings
from redraft.engine.offline.simulation import Row
from redraft.neural import open_drafter


def main(
    model: ModelFolder,
    cache: Path,
    data: Data = DATA,
    part: str = "test",
    segments: Segments = 500,
    llm: LLMOption = None,
    llm_model: LLMModelOption = None,
    llm_timeout: LLMTimeoutOption = None,
    neural: Annotated[str, typer.Option(help="The LLM's judge and stand-in.")] = MODEL,
) -> None:
    if client := open_llm(llm, llm_model, llm_timeout):
        compare_llm(client, model, neural, streams.read_streams(data, part, segments))
        return
    results: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for name in streams.STREAMS:
        rows = with_drafts(data / "en-de" / f"{name}.{part}.tsv", segments, cache)
        results["t5-small alone"].append((bleu([row.draft or "" for row in rows], rows), math.nan))
        for title, (texts, milliseconds) in compare(model, rows).items():
            results[title].append((bleu(texts, rows), milliseconds))
    print_header("BLEU", *streams.STREAMS, "Mean", "CPU ms to translate")
    for title, cells in results.items():
        scores, times = zip(*cells, strict=True)
        print_row(title, *scores, mean(scores), mean(times))

    rows = mlqe(data / "en-de" / f"pe.mlqe.{part}.tsv")
    print_header("MLQE-PE", "HTER")
    adapted = [text for text, _ in replay(Engine(Model.load(model)), rows)]
    for title, texts in ("Drafts", [row.draft or "" for row in rows]), ("Adapted", adapted):
        print_row(title, TER().corpus_score(texts, [[row.target for row in rows]]).score)


def with_drafts(path: Path, limit: int, cache: Path) -> list[Row]:
    pairs = zip(streams.read_stream(path, limit), t5_drafts(path, limit, cache), strict=True)
    return [replace(row, draft=draft) for row, draft in pairs]


def mlqe(path: Path) -> list[Row]:
    return [
        Row(source, postedit, Context(document=document), draft)
        for document, source, postedit, draft, *_ in streams.read_fields(path)
    ]


def compare(folder: Path, rows: Sequence[Row]) -> dict[str, tuple[list[str], float]]:
    """Each system's translations, and its mean time. They take turns, as the machine drifts.

    Each loads its own model: in a shared one, the first would fill the caches for the others.
    """
    plain = [replace(row, draft=None) for row in rows]

    def neural(guidance: bool) -> Engine:
        model = Model.load(folder)
        drafter = open_drafter(MODEL, *model.languages)
        return Engine(model, settings=Settings(guidance=guidance), drafter=drafter)

    systems = {
        "Online system alone": replay(Engine(Model.load(folder)), plain),
        "With `draft`": replay(Engine(Model.load(folder)), rows),
        "With `--neural`, unguided": replay(neural(False), plain),
        "With `--neural`": replay(neural(True), plain),
    }
    runs = zip(*zip(*systems.values(), strict=True), strict=True)
    return {
        title: ([text for text, _ in run], mean(milliseconds for _, milliseconds in run))
        for title, run in zip(systems, runs, strict=True)
    }


def replay(engine: Engine, rows: Sequence[Row]) -> Iterator[tuple[str, float]]:
    """Each translation, and the CPU milliseconds that it took."""
    for row in rows:
        start = time.process_time()
        text = engine.translate(row.source, row.context, draft=row.draft).text
        seconds = time.process_time() - start
        engine.learn(row.source, row.target, row.context, mt=text, draft=row.draft)
        yield text, 1000 * seconds


if __name__ == "__main__":
    typer.run(main)
