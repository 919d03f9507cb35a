"""What adapting a draft gains: t5-small's on the streams, and a stronger model's on MLQE-PE.

python -m benchmarks.drafts MODEL FOLDER_FOR_DRAFTS
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import typer
from sacrebleu.metrics import TER

from benchmarks import streams
from benchmarks.streams import DATA, Data, ModelFolder, Segments, bleu, print_header, print_row
from benchmarks.t5_drafts import t5_drafts
from redraft.engine import Context, Engine, Model
from redraft.engine.simulation import Row


def main(
    model: ModelFolder, cache: Path, data: Data = DATA, part: str = "test", segments: Segments = 500
) -> None:
    print_header("BLEU", "t5-small", "Online", "Both", "Over the better", "Plain, ms", "Both, ms")
    table = []
    for name in streams.STREAMS:
        rows = with_drafts(data / "en-de" / f"{name}.{part}.tsv", segments, cache)
        plain, plain_ms = replay(model, [replace(row, draft=None) for row in rows])
        both, both_ms = replay(model, rows)
        scores = [bleu(texts, rows) for texts in ([row.draft or "" for row in rows], plain, both)]
        table.append([*scores, scores[2] - max(scores[:2]), plain_ms, both_ms])
        print_row(name, *table[-1])
    print_row("Mean", *map(mean, zip(*table, strict=True)))

    rows = mlqe(data / "en-de" / f"pe.mlqe.{part}.tsv")
    print_header("MLQE-PE", "HTER")
    outputs = {"Drafts": [row.draft or "" for row in rows], "Adapted": replay(model, rows)[0]}
    for title, texts in outputs.items():
        print_row(title, TER().corpus_score(texts, [[row.target for row in rows]]).score)


def with_drafts(path: Path, limit: int, cache: Path) -> list[Row]:
    pairs = zip(streams.read_stream(path, limit), t5_drafts(path, limit, cache), strict=True)
    return [replace(row, draft=draft) for row, draft in pairs]


def mlqe(path: Path) -> list[Row]:
    return [
        Row(source, postedit, Context(document=document), draft)
        for document, source, postedit, draft, *_ in streams.read_fields(path)
    ]


def replay(model: Path, rows: Sequence[Row]) -> tuple[list[str], float]:
    """The translations, and the CPU milliseconds that each took."""
    engine, translations, seconds = Engine(Model.load(model)), [], 0.0
    for row in rows:
        start = time.process_time()
        translations.append(engine.translate(row.source, row.context, draft=row.draft).text)
        seconds += time.process_time() - start
        engine.learn(row.source, row.target, row.context, mt=translations[-1], draft=row.draft)
    return translations, 1000 * seconds / len(rows)


if __name__ == "__main__":
    typer.run(main)
