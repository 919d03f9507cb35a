"""CPU seconds per draft, one segment at a time as a server makes them: baseline and ensemble.

The ensemble is of two copies of the baseline, which cost what an adapted model does.

    python benchmarks/ensemble_cost.py ../shared/data/en-de/ted.dev.tsv
"""

import time
from collections import Counter
from itertools import islice
from pathlib import Path

import torch
import typer

from redraft.formats.memories.corpus import read_stream
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.ctranslate import CTranslateGenerator
from redraft.neural.serving.ensemble import Ensemble, load_network
from redraft.neural.serving.int8 import to_int8
from redraft.neural.serving.pipeline import Pipeline
from redraft.neural.serving.search import Generator
from redraft.neural.serving.subwords import Subwords


def main(
    stream: Path,
    neural: str = "google-t5/t5-small",
    source: str = "en",
    target: str = "de",
    segments: int = 20,
    beam: int = 1,
) -> None:
    torch.set_num_threads(1)
    units = islice(read_stream(stream, source, target, Counter()), segments)
    texts = [unit.source for unit in units]
    print(f"{len(texts)} segments of {len(' '.join(texts).split()) / len(texts):.0f} words")

    model = Baseline.find(neural)
    vocabulary = Subwords(model, source, target)
    members = [(to_int8(load_network(model.folder).cpu()), 0.5) for _ in range(2)]
    searches: dict[str, Generator] = {
        "baseline in CTranslate2": CTranslateGenerator(model, vocabulary, beam),
        "ensemble in torch": Ensemble(*members, beam=beam),
    }
    for name, search in searches.items():
        translator = Pipeline(vocabulary, search)
        translator.translate(texts[:1])  # Pages the weights in.
        start = time.process_time()
        for text in texts:
            translator.translate([text])
        print(f"{name}: {(time.process_time() - start) / len(texts):.2f} CPU s a segment")


if __name__ == "__main__":
    typer.run(main)
