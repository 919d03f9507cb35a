"""Chinese and Arabic, into and out of English: static beside online scores.

Trains a model for each direction, unless `--models` has it already, and leaves its weights untuned.

    python benchmarks/languages.py --data ../shared/data --models build/languages
"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from sacrebleu.metrics import BLEU, CHRF

from redraft.engine import Context, Model, Settings, train
from redraft.engine.offline.simulation import Row, simulate
from redraft.formats.memories.corpus import read_corpus, read_stream
from redraft.formats.unit import Unit


def main(
    data: Annotated[Path, typer.Option(help="Holds the folders zh-en and ar-en.")],
    models: Annotated[Path, typer.Option(help="A folder for the models.")],
    segments: Annotated[int, typer.Option(min=1, help="The first of news.test.")] = 300,
    alignment_effort: float = 0.3,
) -> None:
    print("| Direction | Pairs | BLEU static | BLEU online | chrF static | chrF online |")
    print("|---|--:|--:|--:|--:|--:|")
    for lang in ("zh", "ar"):
        folder = data / f"{lang}-en"
        corpus = list(read_corpus(sorted(folder.glob("train.*")), lang, "en", Counter()))
        stream = list(read_stream(folder / "news.test.tsv", lang, "en", Counter()))[:segments]
        for source, target in ((lang, "en"), ("en", lang)):
            out = models / f"{source}-{target}"
            if not out.exists():
                pairs = (sides(unit, source) for unit in corpus)
                train(pairs, source, target, out, alignment_effort=alignment_effort)
            model = Model.load(out)
            rows = [Row(*sides(unit, source), Context(document=unit.document)) for unit in stream]
            cells = [out.name, f"{model.manifest.sizes['pairs']:,}", *scores(model, rows)]
            print(f"| {' | '.join(cells)} |", flush=True)


def sides(unit: Unit, source_lang: str) -> tuple[str, str]:
    """The files have English second."""
    return (unit.target, unit.source) if source_lang == "en" else (unit.source, unit.target)


def scores(model: Model, rows: list[Row]) -> list[str]:
    runs = [simulate(model, rows, Settings(), learn=learn) for learn in (False, True)]
    references = [[row.target for row in rows]]
    return [
        f"{metric.corpus_score(run.translations, references).score:.1f}"
        for metric in (BLEU(trg_lang=model.target_lang), CHRF())
        for run in runs
    ]


if __name__ == "__main__":
    typer.run(main)
