"""Tunes the weights under simulated post-editing.

Each grammar is extracted once, in a first simulation. Every pass then replays the streams: it
searches those grammars with the latest weights, adds the k-best lists to a pool, and optimises.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from redraft.engine import parameters
from redraft.engine.model import Model
from redraft.engine.parameters import PARAMETERS, Floats
from redraft.engine.passage import Passage, Piece
from redraft.engine.progress import Progress, silent, track
from redraft.engine.sentence import Sentence
from redraft.engine.settings import Settings
from redraft.engine.simulation import Row, Simulator
from redraft.memory.segment import Segment
from redraft.text.errors import InputError
from redraft.tuning.metric import Metric
from redraft.tuning.optimizers import Optimizer, optimize
from redraft.tuning.pool import Pool

# Users start with nothing learned, so every third segment is also tuned on as it is then.
_STATIC_EVERY = 3


@dataclass(frozen=True)
class TuningOptions:
    optimizer: Optimizer = "risk"
    passes: int = 5  # Of search and optimisation.
    k: int = 60  # Hypotheses per segment and pass.
    seed: int = 0
    penalty: float = 1  # How strongly the weights are held to those that tuning starts from.


@dataclass(frozen=True)
class Tuned:
    weights: dict[str, float]  # Of the pass that scored best.
    scores: list[float]  # The mean over streams, before each pass and after the last.


@dataclass
class _Item:
    row: Row
    passage: Passage
    sentences: dict[tuple[int, int], Sentence]  # By the span of their piece.
    segment: Segment | None  # What is learned after it.
    statistics: dict[object, Floats] = field(default_factory=dict)  # By hypothesis.


class _Stream:
    def __init__(self, simulator: Simulator, rows: Iterator[Row], *, learn: bool) -> None:
        self.workspace, self.learns = simulator.workspace, learn
        self.items = [self._extract(simulator, row) for row in rows]

    def _extract(self, simulator: Simulator, row: Row) -> _Item:
        sentences = {}

        def keep(sentence: Sentence, piece: Piece) -> None:
            sentences[piece.span] = sentence

        passage = simulator.translate(row, 1, keep)
        return _Item(
            row, passage, sentences, simulator.learn(row, passage) if self.learns else None
        )

    def replay(self) -> Iterator[_Item]:
        """The segments with something to search, each while the workspace is as it was then."""
        for id in reversed(list(self.workspace.by_id)):
            self.workspace.remove(id)
        for item in self.items:
            if item.sentences:
                yield item
            if item.segment:
                self.workspace.add(item.segment)


def tune(
    model: Model,
    streams: Sequence[Sequence[Row]],
    metric: Metric,
    settings: Settings,
    options: TuningOptions,
    progress: Progress = silent,
) -> Tuned:
    """If the rows carry drafts, only the weights that count beside a draft are tuned."""
    settings = settings.model_copy(update={"online_weights": False})
    with_drafts = any(row.draft for rows in streams for row in rows)
    jobs = [(rows, True) for rows in streams]
    if not with_drafts:
        jobs.append(([row for rows in streams for row in rows[::_STATIC_EVERY]], False))
    prepared = [
        _Stream(
            Simulator(model, settings),
            track(rows, len(rows), f"Grammars {n} of {len(jobs)}", progress),
            learn=learn,
        )
        for n, (rows, learn) in enumerate(jobs, 1)
    ]
    if not any(item.sentences for stream in prepared for item in stream.items):
        raise InputError("the dev streams have no sentence to tune on")

    weights = prior = parameters.to_vector(model.weights)
    penalty = options.penalty * np.array([_penalty(name, with_drafts) for name in PARAMETERS])
    pool, history = Pool(), []
    for n in range(options.passes + 1):
        is_last = n == options.passes
        stage = "Checking" if is_last else f"Pass {n + 1} of {options.passes}"
        scores = [
            _search(stream, weights, 1 if is_last else options.k, metric, pool)
            for stream in track(prepared, len(prepared), stage, progress)
        ]
        history.append((float(np.mean([s for s in scores if s is not None])), weights))
        if not is_last:
            arguments = options.optimizer, pool, metric, weights
            weights = optimize(*arguments, prior=prior, penalty=penalty, seed=options.seed + n)
    best = max(history, key=lambda entry: entry[0])[1]
    return Tuned(dict(zip(PARAMETERS, best.tolist(), strict=True)), [s for s, _ in history])


def _penalty(name: str, with_drafts: bool) -> float:
    if name in parameters.FIXED or parameters.needs_draft(name) != with_drafts:
        return np.inf
    if name.startswith("WordPenalty"):
        return 0.03
    return 3 if "@" in name else 1


def _search(stream: _Stream, weights: Floats, k: int, metric: Metric, pool: Pool) -> float | None:
    """Adds the stream's k-best lists to the pool. Returns the score of its best translations."""
    best = []
    for item in stream.replay():
        features, statistics = _candidates(item, weights, k, metric)
        pool.add(id(item), features, statistics, group=stream)
        best.append(statistics[0])
    return float(metric.score(np.sum(best, axis=0))) if best else None


def _candidates(item: _Item, weights: Floats, k: int, metric: Metric) -> tuple[Floats, Floats]:
    pieces, rows = list(item.passage.pieces), {}
    for n, piece in enumerate(pieces):
        if sentence := item.sentences.get(piece.span):
            kbest = sentence.search(weights, k)
            pieces[n] = replace(piece, text=kbest.render(0).text, kbest=kbest)
            rows[n] = kbest.conditions.expand(np.array([d.features for d in kbest.derivations]))
    passage = replace(item.passage, pieces=pieces)
    best = sum(matrix[0] for matrix in rows.values())

    features, statistics = [], []
    for n, rank in passage.choices()[:k]:
        features.append(best + rows[n][rank] - rows[n][0] if rank else best)
        key = tuple(
            tuple(piece.kbest.derivations[rank if m == n else 0].words)
            for m, piece in enumerate(pieces)
            if piece.kbest
        )
        if key not in item.statistics:
            item.statistics[key] = metric.statistics(passage.text((n, rank)), item.row.target)
        statistics.append(item.statistics[key])
    return np.array(features), np.array(statistics)
