"""Tunes the weights that Redraft ships further, on the dev streams. It takes 4 GB and 15 minutes.

    python -m benchmarks.default_weights MODEL FOLDER_FOR_DRAFTS engine/model/default_weights.json

The objective is BLEU plus a share of one-shot recall, since a correction that does not stick annoys
a translator more than BLEU can tell.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from benchmarks.drafts import with_drafts
from benchmarks.streams import (
    DATA,
    STREAMS,
    Data,
    ModelFolder,
    long_words,
    one_shot_words,
    read_streams,
)
from redraft.engine import Model, Settings
from redraft.engine.model.parameters import FIXED, needs_draft
from redraft.engine.model.weights import DEFAULT_WEIGHTS, read_weights, write_weights
from redraft.engine.offline.simulation import Row
from redraft.engine.offline.tuning import Tuner, TuningOptions
from redraft.tuning.metric import Floats, ratio
from redraft.tuning.metrics import Bleu

_SET_BY_HAND = {n: w for n, w in read_weights(DEFAULT_WEIGHTS).items() if n.startswith(FIXED)}
HAND_SET = _SET_BY_HAND | {
    "CoherentP": -0.2,
    "SampleCount": -0.05,
    "Count": 0.05,
    "MaxLexFgivenE": -0.1,
    "MaxLexEgivenF": -0.1,
    "SingletonF": -0.01,
    "SingletonFE": -0.05,
    "PostEditSupport": 0.05,
    "Glue": -0.03,
    "PassThrough": -0.5,
    "PassThroughName": 0.3,
    "WordPenalty": -1.0,
    "LanguageModel": 0.25,
    "LanguageModelOOV": -0.1,
    "ClassModel": 0.05,
    "Workspace.LanguageModel": 0.1,
    "Document.LanguageModel": 0.05,
}
_FOR_DRAFTS = {"Draft.Unigrams": 0.3, "Draft.Bigrams": 0.3, "Draft.Trigrams": 0.1}
_LANGUAGE_MODELS = 0.3  # The scale that the weights set by hand assume.

PARTS = ("adaptive_lm", "corrections", "scopes", "size_bins", "matches", "online_weights")
SLIDES = Settings(**dict.fromkeys(PARTS, False))


class BleuAndRecall(Bleu):
    """Two more statistics: the one-shot words that were found, and those that were due."""

    def __init__(self, streams: Iterable[Sequence[Row]], share: float = 0.3) -> None:
        super().__init__()
        self.share, self._due = share, {}
        for rows in streams:
            for row, words in zip(rows, one_shot_words(rows), strict=True):
                self._due.setdefault(row.target, words)

    def statistics(self, hypothesis: str, reference: str) -> Floats:
        due = self._due[reference]
        recall = len(due & long_words(hypothesis)), len(due)
        return np.append(super().statistics(hypothesis, reference), recall)

    def score(self, statistics: Floats) -> Floats:
        recall = 100 * ratio(statistics[..., -2], statistics[..., -1])
        return super().score(statistics[..., :-2]) + self.share * recall


def main(model: ModelFolder, drafts: Path, out: Path, data: Data = DATA) -> None:
    loaded = Model.load(model)
    start = {name: weight for name, weight in loaded.weights.items() if not needs_draft(name)}
    weights = tuned(loaded, start, data, Settings())
    scale = _LANGUAGE_MODELS / (weights["LanguageModel"] + weights["ClassModel"])
    weights = {name: scale * weight for name, weight in weights.items()} | _SET_BY_HAND
    weights |= tuned_for_drafts(replace(loaded, weights=weights | _FOR_DRAFTS), data, drafts)
    write_weights({name: weight for name, weight in weights.items() if abs(weight) > 1e-4}, out)


def tuned(
    model: Model,
    start: Mapping[str, float],
    data: Path,
    settings: Settings,
    segments: int = 1000,
    passes: int = 5,
) -> dict[str, float]:
    dev = list(read_streams(data, "dev", segments).values())
    cdecs = [row for rows in dev for row in rows[:60]]  # What the peer was tuned on.
    model = replace(model, weights=dict(start))
    tuner = Tuner(model, dev, BleuAndRecall(dev), settings, static=[cdecs])
    return {**start, **tuner.run(TuningOptions(passes=passes, k=50, penalty=0.15)).weights}


def tuned_for_drafts(model: Model, data: Path, drafts: Path) -> dict[str, float]:
    dev = [with_drafts(data / "en-de" / f"{name}.dev.tsv", 700, drafts) for name in STREAMS]
    tuner = Tuner(model, dev, Bleu(), Settings())
    return tuner.run(TuningOptions(passes=4, k=50, penalty=0.6)).weights


if __name__ == "__main__":
    typer.run(main)
