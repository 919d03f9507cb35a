"""Tunes the weights under simulated post-editing.

Each grammar is extracted once, in a first simulation. Every pass then replays the streams: it
searches those grammars with the latest weights, adds the k-best lists to a pool, and optimises.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from redraft.engine.model import parameters
from redraft.engine.model.folder import Model
from redraft.engine.model.parameters import PARAMETERS, Floats
from redraft.engine.model.progress import Progress, silent, track
from redraft.engine.offline.simulation import Row, Simulator
from redraft.engine.settings import Settings
from redraft.engine.translate.drafting import Drafting, Outcome
from redraft.engine.translate.passage import Passage, Piece
from redraft.engine.translate.search import Search
from redraft.engine.translate.sentence import Sentence
from redraft.memory.lesson import Lesson
from redraft.memory.workspace import Workspace
from redraft.text.errors import InputError
from redraft.tuning.metric import Metric
from redraft.tuning.optimizers import Optimizer, optimize
from redraft.tuning.pool import Pool

# Users start with nothing learned, so every third segment is also tuned on as it is then.
_STATIC_EVERY = 3
_FIXED = np.array([name.startswith(parameters.FIXED) for name in PARAMETERS])


@dataclass(frozen=True)
class TuningOptions:
    optimizer: Optimizer = "risk"
    passes: int = 5  # Of search and optimisation.
    k: int = 60  # Hypotheses per segment and pass.
    seed: int = 0
    penalty: float = 0.3  # How strongly the weights are held to those that tuning starts from.


@dataclass(frozen=True)
class Tuned:
    weights: dict[str, float]  # Those that were free to move, from the pass that scored best.
    scores: list[float]  # The mean over streams, before each pass and after the last.


@dataclass
class _Item:
    row: Row
    passage: Passage
    sentences: dict[tuple[int, int], Sentence]  # By the span of their piece.
    lesson: Lesson | None  # What is learned after it.
    statistics: dict[object, Floats] = field(default_factory=dict)  # By hypothesis.


class _Stream:
    def __init__(self, simulator: Simulator, rows: Iterator[Row], *, learn: bool) -> None:
        self.workspace, self.learns = simulator.system.workspace, learn
        self.items = [self._extract(simulator, row) for row in rows]

    def _extract(self, simulator: Simulator, row: Row) -> _Item:
        sentences = {}

        def keep(_: Drafting, outcome: Outcome, piece: Piece) -> None:
            sentences[piece.span] = outcome.sentence

        passage = simulator.translate(row, 1, keep)
        return _Item(
            row, passage, sentences, simulator.learn(row, passage) if self.learns else None
        )

    def replay(self) -> Iterator[tuple[_Item, Workspace]]:
        """The segments with something to search, each with the workspace as it was then."""
        with self.workspace.writing() as workspace:
            for id in reversed(list(workspace.own)):
                workspace.remove(id)
            for item in self.items:
                if item.sentences:
                    yield item, workspace
                if item.lesson:
                    workspace.add(item.lesson)


class Tuner:
    """Holds every grammar of its streams: about 3 MB a segment."""

    def __init__(
        self,
        model: Model,
        streams: Sequence[Sequence[Row]],
        metric: Metric,
        settings: Settings,
        progress: Progress = silent,
        static: Sequence[Sequence[Row]] = (),
    ) -> None:
        """If the rows carry drafts, only the weights that count beside a draft are tuned.

        `static` are further streams, of which nothing is learned.
        """
        self._metric, self._progress = metric, progress
        self._start = model.weights
        settings = settings.model_copy(update={"online_weights": False})
        with_drafts = any(row.draft for rows in streams for row in rows)
        self._penalties = np.array([_penalty(name, with_drafts, settings) for name in PARAMETERS])
        jobs = [(rows, True) for rows in streams] + [(rows, False) for rows in static]
        if not with_drafts:
            jobs.append(([row for rows in streams for row in rows[::_STATIC_EVERY]], False))
        self._streams = [
            _Stream(
                Simulator(model, settings),
                track(rows, len(rows), f"Grammars {n} of {len(jobs)}", progress),
                learn=learn,
            )
            for n, (rows, learn) in enumerate(jobs, 1)
        ]
        if not any(item.sentences for stream in self._streams for item in stream.items):
            raise InputError("the dev streams have no sentence to tune on")

    def run(self, options: TuningOptions) -> Tuned:
        weights = prior = parameters.to_vector(self._start)
        penalty = options.penalty * self._penalties
        pool, history = Pool(), []
        for n in range(options.passes):
            stage = f"Pass {n + 1} of {options.passes}"
            history.append((self._search(weights, options.k, pool, stage), weights))
            arguments = options.optimizer, pool, self._metric, weights
            weights = optimize(*arguments, prior=prior, penalty=penalty, seed=options.seed + n)
        history.append((self._search(weights, 1, pool, "Checking"), weights))
        best = max(history, key=lambda entry: entry[0])[1]
        tuned = {PARAMETERS[n]: float(best[n]) for n in np.flatnonzero(np.isfinite(penalty))}
        return Tuned(tuned, [score for score, _ in history])

    def score(self, weights: Mapping[str, float]) -> float:
        return self._search(parameters.to_vector({**self._start, **weights}), 1, Pool(), "Scoring")

    def _search(self, weights: Floats, k: int, pool: Pool, stage: str) -> float:
        """Adds k-best lists to the pool. Returns the mean score of the best translations."""
        scores = []
        for stream in track(self._streams, len(self._streams), stage, self._progress):
            best = []
            for item, workspace in stream.replay():
                features, statistics = _candidates(item, workspace, weights, k, self._metric)
                pool.add(id(item), features, statistics, group=stream)
                best.append(statistics[0])
            if best:
                scores.append(self._metric.score(np.sum(best, axis=0)))
        return float(np.mean(scores))


def tune(
    model: Model,
    streams: Sequence[Sequence[Row]],
    metric: Metric,
    settings: Settings,
    options: TuningOptions,
    progress: Progress = silent,
) -> Tuned:
    return Tuner(model, streams, metric, settings, progress).run(options)


def _penalty(name: str, with_drafts: bool, settings: Settings) -> float:
    is_free = not name.startswith(parameters.FIXED) and parameters.is_enabled(name, settings)
    if not is_free or parameters.needs_draft(name) != with_drafts:
        return np.inf
    if name.startswith("WordPenalty") and not name.endswith("@1"):  # That bin sees few segments.
        return 0.03
    if name.startswith(("Translator.", "Domain.")):
        return 10  # In most dev streams these scopes hold the same as the workspace.
    return 5 if name.rpartition("@")[2].isdigit() else 1


def _candidates(
    item: _Item, workspace: Workspace, weights: Floats, k: int, metric: Metric
) -> tuple[NDArray[np.float32], Floats]:
    pieces, rows = list(item.passage.pieces), {}
    for n, piece in enumerate(pieces):
        if sentence := item.sentences.get(piece.span):
            kbest = Search(sentence, workspace, weights).run(k)
            pieces[n] = replace(piece, text=kbest.render(0).text, kbest=kbest, admits=bool)
            rows[n] = kbest.conditions.expand(np.array([d.features for d in kbest.derivations]))
    passage = replace(item.passage, pieces=pieces)
    best = np.sum([matrix[0] for matrix in rows.values()], axis=0)

    features, statistics = [], []
    for n, rank in passage.choices()[:k]:
        row = best + rows[n][rank] - rows[n][0] if rank else best
        if (row[_FIXED] != best[_FIXED]).any():
            continue  # It breaks a promise, so no weights could make it win.
        features.append(row * ~_FIXED)
        key = tuple(
            tuple(piece.kbest.derivations[rank if m == n else 0].words)
            for m, piece in enumerate(pieces)
            if piece.kbest
        )
        if key not in item.statistics:
            item.statistics[key] = metric.statistics(passage.text((n, rank)), item.row.target)
        statistics.append(item.statistics[key])
    return np.array(features), np.array(statistics)
