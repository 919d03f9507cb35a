"""Tunes the weights that Redraft ships, on the dev streams. It takes 4 GB and half an hour.

    python -m benchmarks.default_weights MODEL FOLDER_FOR_DRAFTS engine/default_weights.json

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
from redraft.engine.parameters import FIXED
from redraft.engine.simulation import Row
from redraft.engine.tuning import Tuner, TuningOptions
from redraft.engine.weights import DEFAULT_WEIGHTS, read_weights, write_weights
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
    "Workspace.LanguageModel": 0.1,
    "Document.LanguageModel": 0.05,
    "Newest": 0.05,
    "Rejected": -0.05,
}
_FOR_DRAFTS = {"Draft.Unigrams": 0.3, "Draft.Bigrams": 0.3, "Draft.Trigrams": 0.1}
_LANGUAGE_MODEL = 0.3  # The scale that the weights set by hand assume.

SEGMENTS, PASSES = 1000, 6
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
    loaded, dev = Model.load(model), list(read_streams(data, "dev", SEGMENTS).values())
    weights = tuned(loaded, HAND_SET, dev, Settings(), PASSES)
    scale = _LANGUAGE_MODEL / weights["LanguageModel"]
    weights = {name: scale * weight for name, weight in weights.items()} | _SET_BY_HAND
    dev = [with_drafts(data / "en-de" / f"{name}.dev.tsv", SEGMENTS, drafts) for name in STREAMS]
    weights = tuned(loaded, weights | _FOR_DRAFTS, dev, Settings(), PASSES, share=0)
    write_weights({name: weight for name, weight in weights.items() if abs(weight) > 1e-4}, out)


def tuned(
    model: Model,
    start: Mapping[str, float],
    dev: Sequence[Sequence[Row]],
    settings: Settings,
    passes: int,
    share: float = 0.3,
) -> dict[str, float]:
    tuner = Tuner(replace(model, weights=dict(start)), dev, BleuAndRecall(dev, share), settings)
    return {**start, **tuner.run(TuningOptions(passes=passes, k=50, penalty=0.15)).weights}


if __name__ == "__main__":
    typer.run(main)
