"""Tunes the weights that guide a neural model, on the dev streams. It takes a quarter of an hour.

    python -m benchmarks.reward_weights MODEL neural/guidance/reward_weights.json

The model reads each reference, and the weights are set to make its next token likely.
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from benchmarks.streams import DATA, Data, ModelFolder, read_streams
from benchmarks.t5_drafts import MODEL
from redraft.engine import Model, Settings
from redraft.engine.offline.simulation import Row, Simulator
from redraft.engine.translate.precedents import find_precedents
from redraft.engine.translate.sentence import Background
from redraft.neural.guidance.guide import FEATURES, Reader
from redraft.neural.guidance.rewards import Rewards
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.ensemble import Ensemble, load_network
from redraft.neural.serving.int8 import to_int8
from redraft.neural.serving.subwords import Subwords
from redraft.neural.training.examples import encode_pair
from redraft.text.source import Source

_WORKSPACE = 500  # Segments, after which a stream starts again from nothing.
_WITHOUT_BITEXT = 0.2  # Of the sentences, since many users have none.
_STEPS, _BATCH, _RATE = 6000, 128, 0.02

# The candidates' features and log-probabilities, and which of them the reference has.
Choice = tuple[Tensor, Tensor, int]
Table = tuple[Tensor, Tensor, Tensor]  # Of many choices.


def main(
    model: ModelFolder,
    out: Path,
    data: Data = DATA,
    skip: Annotated[int, typer.Option(help="Segments of each stream to hold out.")] = 0,
) -> None:
    torch.set_num_threads(1)
    loaded, baseline = Model.load(model), Baseline.find(MODEL)
    vocabulary = Subwords(baseline, *loaded.languages)
    reader = Reader(vocabulary, Ensemble((to_int8(load_network(baseline.folder)), 1)))
    streams = [
        [
            choice
            for start in range(skip, len(rows), _WORKSPACE)
            for choice in choices(rows[start : start + _WORKSPACE], loaded, vocabulary, reader)
        ]
        for rows in read_streams(data, "dev", None).values()
    ]
    tune([_table(stream) for stream in streams]).save(out)


def choices(
    rows: Sequence[Row], model: Model, vocabulary: Subwords, reader: Reader
) -> Iterator[Choice]:
    simulator, rng = Simulator(model, Settings()), random.Random(0)
    for row in rows:
        background = Background(Source(row.source, model.source_lang), model, Settings())
        with simulator.system.workspace.reading() as workspace:
            precedents = find_precedents(background, model, workspace, row.context)
        if rng.random() < _WITHOUT_BITEXT:
            precedents = precedents._replace(bitext=())
        shown = simulator.translate(row)
        simulator.learn(row, shown)
        example = encode_pair(row.source, row.target, vocabulary)
        if len(shown.pieces) > 1 or shown.pieces[0].confirmed or not example:
            continue
        if guide := reader.guide(precedents, row.context.workspace):
            target, (log_probs, states) = example[1], reader.ensemble.force(*example)
            for n, token in enumerate(target):
                tokens, features = guide.candidates(target[:n], log_probs[n], states[n])
                for right in np.flatnonzero(tokens == token).tolist():
                    yield torch.from_numpy(features), log_probs[n, tokens], right


def tune(tables: Sequence[Table]) -> Rewards:
    """Each table weighs the same."""
    torch.manual_seed(0)
    rewards = Rewards(FEATURES)
    optimizer = torch.optim.AdamW([rewards.weights.requires_grad_()], _RATE, weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _STEPS)
    for _ in range(_STEPS):
        optimizer.zero_grad()
        for features, log_probs, right in tables:
            batch = torch.randint(len(right), (_BATCH,))
            cross_entropy(log_probs[batch] + rewards(features[batch]), right[batch]).backward()
        optimizer.step()
        schedule.step()
    return rewards


def _table(stream: Sequence[Choice]) -> Table:
    features, log_probs, right = zip(*stream, strict=True)
    return (
        pad_sequence(list(features), batch_first=True),
        pad_sequence(list(log_probs), batch_first=True, padding_value=-torch.inf),
        torch.tensor(right),
    )


if __name__ == "__main__":
    typer.run(main)
