"""Denkowski's experiment, for Spanish and English: the online grammar alone.

    python -m benchmarks.slides FOLDER_FOR_MODELS

The lookup is unlimited and the tuning is on news. The handbook and the LibreOffice texts are left
out of training.
"""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import typer

from benchmarks.default_weights import HAND_SET, SLIDES
from benchmarks.streams import DATA, Data, Segments, bleu, print_header, print_row, read_stream
from redraft.engine import Model, train
from redraft.engine.offline.simulation import Row, simulate
from redraft.engine.offline.tuning import Tuner, TuningOptions
from redraft.formats.memories.corpus import read_corpus
from redraft.tuning.metrics import Bleu

_SETTINGS = SLIDES.model_copy(update={"lookup_limit": 0})
_LEFT_OUT = ("handbook", "lohelp", "loui")


def main(
    models: Path, data: Data = DATA, segments: Segments = 500, alignment_effort: float = 0.3
) -> None:
    folder = data / "en-es"
    files = [f for f in sorted(folder.glob("train.*")) if f.name.split(".")[1] not in _LEFT_OUT]
    print_header("BLEU, lowercased", "Static", "Online", "Gain", "New rules, %", "Supported, %")
    for source, target in (("en", "es"), ("es", "en")):
        out = models / f"{source}-{target}"
        if not out.exists():
            units = read_corpus(files, "en", "es", Counter())
            pairs = (facing(Row(unit.source, unit.target), source) for unit in units)
            texts = ((row.source, row.target) for row in pairs)
            train(texts, source, target, out, alignment_effort=alignment_effort)

        dev = [facing(row, source) for row in read_stream(folder / "news.dev.tsv", segments)]
        model = replace(Model.load(out), weights=HAND_SET)
        tuned = Tuner(model, [dev], Bleu(), _SETTINGS).run(TuningOptions(passes=3))
        model = replace(model, weights=HAND_SET | tuned.weights)
        for name in ("news", "handbook", "lohelp"):
            rows = [facing(r, source) for r in read_stream(folder / f"{name}.test.tsv", segments)]
            runs = [simulate(model, rows, _SETTINGS, learn=learn) for learn in (False, True)]
            static, online = (bleu(run.translations, rows) for run in runs)
            shares = (100 * n / runs[1].rules for n in (runs[1].new_rules, runs[1].supported_rules))
            print_row(f"{out.name} {name}", static, online, online - static, *shares)


def facing(row: Row, source_lang: str) -> Row:
    """The files have English first."""
    return row if source_lang == "en" else replace(row, source=row.target, target=row.source)


if __name__ == "__main__":
    typer.run(main)
