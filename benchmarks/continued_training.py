"""Freitag and Al-Onaizan's experiment: baseline, continued training and their ensemble.

Scores each epoch in and out of domain, and writes scores.json and curves.png. As in the paper,
the defaults adapt to TED talks and check on news; their sizes suit two cores.

    python benchmarks/continued_training.py --data ../shared/data/en-de --out build/continued
"""

import json
import random
import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from redraft.formats.corpus import read_corpus, read_stream
from redraft.neural.baseline import Baseline
from redraft.neural.ensemble import Ensemble, load_network
from redraft.neural.evaluation import evaluate
from redraft.neural.examples import Pair, encode, without
from redraft.neural.training import Recipe, Trainer
from redraft.neural.translator import Translator
from redraft.neural.vocabulary import Vocabulary

Row = dict[str, Any]


def main(
    data: Annotated[Path, typer.Option(help="Holds train.DOMAIN.tsv.gz and DOMAIN.SPLIT.tsv.")],
    out: Annotated[Path, typer.Option(help="A folder for the results.")],
    neural: str = "google-t5/t5-small",
    source: str = "en",
    target: str = "de",
    domain: str = "ted",
    general: str = "news",
    split: str = "test",
    pairs: Annotated[int, typer.Option(min=1, help="A random sample to train on.")] = 1000,
    segments: Annotated[int, typer.Option(min=1, help="The first of each stream.")] = 100,
    epochs: int = 2,
    score_every: Annotated[int, typer.Option(min=1, help="Epochs, after the first two.")] = 1,
    weight: float = 0.5,
    learning_rate: float | None = None,
    batch_size: int = 16,
    decoding_batch: int = 32,
    beam: int = 1,
) -> None:
    def stream(name: str) -> list[Pair]:
        units = read_stream(data / f"{name}.{split}.tsv", source, target, Counter())
        return [(unit.source, unit.target) for unit in units][:segments]

    tests = {"in domain": stream(domain), "out of domain": stream(general)}
    units = read_corpus([data / f"train.{domain}.tsv.gz"], source, target, Counter())
    corpus = without(((unit.source, unit.target) for unit in units), tests["in domain"])
    sample = random.Random(1).sample(corpus, min(pairs, len(corpus)))

    model = Baseline.find(neural)
    vocabulary = Vocabulary(model, source, target)
    baseline, continued = load_network(model.folder), load_network(model.folder)
    trainer = Trainer(continued, encode(sample, vocabulary), Recipe(learning_rate, batch_size))
    print(f"{len(sample)} pairs of {domain}, on {baseline.device.type}")
    out.mkdir(parents=True, exist_ok=True)
    rows: list[Row] = []

    def score(system: str, epoch: int, share: float) -> None:
        ensemble = Ensemble((baseline, 1 - share), (continued, share), beam=beam)
        translator = Translator(vocabulary, ensemble, decoding_batch)
        scores = {name: asdict(evaluate(translator, test)) for name, test in tests.items()}
        rows.append({"system": system, "epoch": epoch, **scores})
        changes = (
            f"{name} {each['bleu']:5.2f} ({each['bleu'] - rows[0][name]['bleu']:+.2f})"
            for name, each in scores.items()
        )
        print(f"{system:10} epoch {epoch:2}  BLEU", *changes, sep="  ", flush=True)
        (out / "scores.json").write_text(json.dumps(rows, indent=1) + "\n")

    score("baseline", 0, 0.0)
    for epoch in range(1, epochs + 1):
        start = time.perf_counter()
        steps = sum(1 for _ in trainer.train(epoch))
        print(f"epoch {epoch}: {steps} steps in {time.perf_counter() - start:.0f} s", flush=True)
        if epoch in (1, 2, epochs) or epoch % score_every == 0:
            score("continued", epoch, 1.0)
            score("ensemble", epoch, weight)
    plot(rows, {"in domain": domain, "out of domain": general}).savefig(out / "curves.png")


def plot(rows: list[Row], streams: dict[str, str]) -> Figure:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    for axes, (test, stream) in zip(figure.subplots(1, 2), streams.items(), strict=True):
        axes.axhline(rows[0][test]["bleu"], color="grey", linestyle="--", label="baseline")
        for system in ("continued", "ensemble"):
            curve = [row for row in rows if row["system"] in ("baseline", system)]
            epochs, scores = [row["epoch"] for row in curve], [row[test]["bleu"] for row in curve]
            axes.plot(epochs, scores, marker="o", label=system)
        axes.set(title=f"{test}: {stream}", xlabel="epoch", ylabel="BLEU")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.axes[0].legend()
    return figure


if __name__ == "__main__":
    typer.run(main)
