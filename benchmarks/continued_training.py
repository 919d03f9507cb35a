"""Freitag and Al-Onaizan's experiment: baseline, continued training and their ensemble.

Scores each epoch in and out of domain, and writes scores.json, curves.png and the translations.
The defaults adapt to the LibreOffice help and check on news. That takes a CPU core 40 minutes.

    python benchmarks/continued_training.py --data ../shared/data/en-de --out build/continued
"""

import json
import os
import random
import shutil
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from redraft.formats.memories.corpus import read_corpus, read_stream
from redraft.native._native import Beam
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.conversion import converted, converted_in_place
from redraft.neural.serving.ensemble import Ensemble, Member
from redraft.neural.serving.network import Network
from redraft.neural.serving.subwords import Subwords
from redraft.neural.training.examples import TextPair, encode, without
from redraft.neural.training.networks import load_trainable
from redraft.neural.training.trainer import Recipe, Trainer
from redraft.tuning.metrics import Bleu

Row = dict[str, Any]


def main(
    data: Annotated[Path, typer.Option(help="Holds train.DOMAIN.tsv.gz and DOMAIN.SPLIT.tsv.")],
    out: Annotated[Path, typer.Option(help="A folder for the results.")],
    neural: str = "google-t5/t5-small",
    source: str = "en",
    target: str = "de",
    domain: str = "lohelp",
    general: str = "news",
    split: str = "test",
    pairs: Annotated[int, typer.Option(min=1, help="A random sample to train on.")] = 10_000,
    segments: Annotated[int, typer.Option(min=1, help="Evenly spaced in each stream.")] = 300,
    epochs: int = 1,
    score_every: Annotated[int, typer.Option(min=1, help="Epochs, after the first two.")] = 1,
    weight: float = 0.5,
    learning_rate: float | None = None,
    batch_size: int = 16,
    beam: int = 1,
) -> None:
    def stream(name: str) -> list[TextPair]:
        units = list(read_stream(data / f"{name}.{split}.tsv", source, target, Counter()))
        spaced = units[:: max(len(units) // segments, 1)][:segments]
        return [(unit.source, unit.target) for unit in spaced]

    streams = {"in domain": domain, "out of domain": general}
    tests = {test: stream(name) for test, name in streams.items()}
    units = read_corpus([data / f"train.{domain}.tsv.gz"], source, target, Counter())
    corpus = without(((unit.source, unit.target) for unit in units), tests["in domain"])
    sample = random.Random(1).sample(corpus, min(pairs, len(corpus)))

    model = Baseline.find(neural)
    subwords = Subwords(model, source, target)
    baseline, continued = Network(converted(model)), load_trainable(model.folder)
    trainer = Trainer(continued, encode(sample, subwords), Recipe(learning_rate, batch_size))
    print(f"{len(sample)} pairs of {domain}, on {continued.device.type}")
    out.mkdir(parents=True, exist_ok=True)
    rows: list[Row] = []
    before: dict[str, list[str]] = {}

    def score(system: str, epoch: int, *members: Member) -> None:
        translator = Ensemble(subwords, *members).unguided(Beam(beam))
        row: Row = {"system": system, "epoch": epoch}
        line, start = f"{system:10} epoch {epoch:2}", time.process_time()
        for test, name in streams.items():
            sources, references = zip(*tests[test], strict=True)
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                texts = [draft.text for [draft] in pool.map(translator.translate, zip(sources))]
            (out / f"{name}.{system}.{epoch}.txt").write_text("\n".join([*texts, ""]), "utf-8")
            row[test] = compare(texts, before.setdefault(test, texts), [*references], target)
            line += "  {} {bleu:5.2f} ({change:+.2f} ± {margin:.2f})".format(name, **row[test])
        rows.append(row)
        print(f"{line}  {time.process_time() - start:.0f} CPU s", flush=True)
        (out / "scores.json").write_text(json.dumps(rows, indent=1) + "\n")

    score("baseline", 0, Member(baseline))
    for epoch in range(1, epochs + 1):
        start = time.process_time()
        steps = sum(1 for _ in trainer.train(epoch))
        print(f"epoch {epoch}: {steps} steps, {time.process_time() - start:.0f} CPU s", flush=True)
        if epoch in (1, 2, epochs) or epoch % score_every == 0:
            shutil.rmtree(folder := out / "model", ignore_errors=True)
            continued.save_pretrained(folder)
            adapted = Network(converted_in_place(folder))
            score("continued", epoch, Member(adapted))
            score("ensemble", epoch, Member(baseline, 1 - weight), Member(adapted, weight))
            plot(rows, streams).savefig(out / "curves.png")


def compare(texts: list[str], baseline: list[str], references: list[str], lang: str) -> Row:
    """BLEU, its change from the baseline, and half the 95% paired bootstrap interval of that."""
    bleu, count = Bleu(lang=lang), len(references)
    statistics = np.array([[*map(bleu.statistics, each, references)] for each in (texts, baseline)])
    ours, theirs = bleu.score(statistics.sum(axis=1))
    draws = np.random.default_rng(0).multinomial(count, [1 / count] * count, size=2000)
    low, high = np.percentile(np.subtract(*bleu.score(draws @ statistics)), [2.5, 97.5])
    return {"bleu": ours, "change": ours - theirs, "margin": (high - low) / 2}


def plot(rows: list[Row], streams: dict[str, str]) -> Figure:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    for axes, (test, name) in zip(figure.subplots(1, 2, sharey=True), streams.items(), strict=True):
        level = f"baseline: {rows[0][test]['bleu']:.1f} BLEU"
        axes.axhline(0, color="grey", linestyle="--", label=level)
        for system, nudge, marker in (("continued", -0.02, "o"), ("ensemble", 0.02, "s")):
            curve = [row for row in rows if row["system"] in ("baseline", system)]
            epochs = [row["epoch"] + nudge for row in curve]  # Keeps the two bars apart.
            changes, margins = ([row[test][key] for row in curve] for key in ("change", "margin"))
            axes.errorbar(epochs, changes, margins, marker=marker, capsize=3, label=system)
        axes.set(title=f"{test}: {name}", xlabel="epoch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.legend()
    figure.axes[0].set_ylabel("change in BLEU, with 95% interval")
    return figure


if __name__ == "__main__":
    typer.run(main)
