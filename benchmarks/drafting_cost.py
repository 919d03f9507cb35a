"""A guided translation and its post-edit, beside CTranslate2's bare draft. They take turns.

    pip install ctranslate2
    python -m benchmarks.drafting_cost MODEL FOLDER_FOR_THE_PEER

Both run t5-small with 8-bit weights on one core. The peer decodes greedily, and is charged for
nothing but its tokeniser and its search. The table gives Redraft's BLEU too, as the runs are long.
"""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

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
from redraft.engine import Engine, Model
from redraft.neural import open_drafter
from redraft.neural.encoders.loading import open_encoders
from redraft.neural.serving.baseline import Baseline


def main(
    model: ModelFolder,
    cache: Path,
    data: Data = DATA,
    part: str = "test",
    segments: Segments = 500,
    stream: Annotated[list[str] | None, typer.Option(help="Only these streams.")] = None,
    every: int = typer.Option(8, help="All segments are learned, and one in so many is timed."),
) -> None:
    peer, loaded, table = ctranslate2_peer(cache), Model.load(model), []
    print_header("Stream", "BLEU", "Redraft, CPU ms", "CTranslate2, CPU ms", "Ratio")
    for name, rows in read_streams(data, part, segments).items():
        if stream and name not in stream:
            continue
        engine = Engine(
            loaded,
            drafter=open_drafter(MODEL, *loaded.languages),
            encoders=open_encoders(MODEL, has_drafter=True),
        )
        texts, times = [], []
        for n, row in enumerate(rows):
            start = time.process_time()
            texts.append(engine.translate(row.source, row.context).text)
            engine.learn(row.source, row.target, row.context, mt=texts[-1])
            if n % every == every - 1:
                middle = time.process_time()
                peer([row.source])
                times.append((middle - start, time.process_time() - middle))
        ours, theirs = (1000 * mean(column) for column in zip(*times, strict=True))
        table.append((bleu(texts, rows), ours, theirs))
        print_row(name, *table[-1], ours / theirs)
    score, ours, theirs = map(mean, zip(*table, strict=True))
    print_row("Mean", score, ours, theirs, ours / theirs)


def ctranslate2_peer(cache: Path) -> Callable[[list[str]], list[str]]:
    import ctranslate2
    from sentencepiece import SentencePieceProcessor

    folder = Baseline.find(MODEL).folder
    if not cache.exists():
        converter = ctranslate2.converters.TransformersConverter(str(folder))
        converter.convert(str(cache), quantization="int8")
    translator = ctranslate2.Translator(str(cache), compute_type="int8", intra_threads=1)
    subwords = SentencePieceProcessor(str(folder / "spiece.model"))

    def translate(texts: list[str]) -> list[str]:
        tasks = (f"translate English to German: {text}" for text in texts)
        sources = [[*subwords.encode_as_pieces(task), "</s>"] for task in tasks]
        results = translator.translate_batch(sources, beam_size=1, max_batch_size=32)
        return [subwords.decode(result.hypotheses[0]) for result in results]

    return translate


if __name__ == "__main__":
    typer.run(main)
