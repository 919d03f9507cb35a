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

from redraft.formats.corpus import read_stream
from redraft.neural.baseline import Baseline
from redraft.neural.ensemble import Ensemble, load_network
from redraft.neural.int8 import quantized
from redraft.neural.quantized import QuantizedSearch
from redraft.neural.search import Search
from redraft.neural.translator import Translator
from redraft.neural.vocabulary import Vocabulary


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
    vocabulary = Vocabulary(model, source, target)
    members = [(quantized(load_network(model.folder).cpu()), 0.5) for _ in range(2)]
    searches: dict[str, Search] = {
        "baseline in CTranslate2": QuantizedSearch(model, vocabulary, beam),
        "ensemble in torch": Ensemble(*members, beam=beam),
    }
    for name, search in searches.items():
        translator = Translator(vocabulary, search)
        translator.translate(texts[:1])  # Pages the weights in.
        start = time.process_time()
        for text in texts:
            translator.translate([text])
        print(f"{name}: {(time.process_time() - start) / len(texts):.2f} CPU s a segment")


if __name__ == "__main__":
    typer.run(main)
