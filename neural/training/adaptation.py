"""Fast domain adaptation (Freitag and Al-Onaizan 2016), with a check before it is put to use.

The baseline is trained further on in-domain pairs, and decoded in an ensemble with its former
self, which keeps it from forgetting general text.
"""

import shutil
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol

from redraft.native._native import Beam
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.conversion import converted, converted_in_place
from redraft.neural.serving.ensemble import Ensemble, Member
from redraft.neural.serving.network import Network
from redraft.neural.serving.subwords import Subwords
from redraft.neural.serving.versions import Version, Versions
from redraft.neural.training.evaluation import evaluate
from redraft.neural.training.examples import TextPair, encode, hold_out, without
from redraft.neural.training.networks import load_trainable
from redraft.neural.training.run import Result, Run
from redraft.neural.training.trainer import Recipe, Trainer, cross_entropy
from redraft.text.errors import InputError


@dataclass(frozen=True, slots=True)
class Options:
    epochs: int = 3
    weight: float = 0.5  # The adapted model's share in the ensemble.
    recipe: Recipe = field(default_factory=Recipe)
    held_out: Sequence[TextPair] = ()  # In domain. By default, a tenth of the pairs.
    general: Sequence[TextPair] = ()  # Out of domain. Scored, but no part of the decision.
    fresh: bool = False  # Delete the earlier versions, instead of having to beat the one in use.
    checkpoint_seconds: float = 300


class Observer(Protocol):
    def started(self, sentences: int, held_out: int, device: str, resumed: bool) -> None: ...
    def stepped(self, step: int, steps: int) -> None: ...
    def scored(self, result: Result) -> None: ...


def adapt(
    baseline: Baseline,
    subwords: Subwords,
    pairs: Sequence[TextPair],
    versions: Versions,
    options: Options,
    observer: Observer,
) -> Result:
    """Returns the system with the best held-out chrF, which is in use from then on."""
    if not options.held_out:
        hold_out(pairs)  # Refuses too few, before an unfinished run is given up for them.
    with versions.lock():
        rival = None if options.fresh else versions.in_use(baseline.fingerprint)
        settings = [baseline.fingerprint, options.weight, asdict(options.recipe)]
        settings += [options.held_out, options.general, rival and rival[1].created]
        run = Run(versions.folder / "unfinished", settings, pairs)
        _Adaptation(baseline, subwords, run, options, observer).complete(rival)

        winner = _best(run.results)
        outdated = versions.folders() if options.fresh else []
        if winner.epoch:
            Version(
                workspace=versions.workspace,
                baseline=baseline.name,
                fingerprint=baseline.fingerprint,
                weight=options.weight,
                pairs=len(run.pairs),
                epoch=winner.epoch,
                created=datetime.now(UTC).isoformat(),
            ).save(run.model(winner.epoch))
            versions.publish(run.model(winner.epoch))
        for folder in outdated:
            versions.delete(folder)
        run.discard()
    return winner


def _best(results: list[Result]) -> Result:
    """On a tie the earlier one: what is in use stays unless it is beaten."""
    return max(results, key=lambda result: result.in_domain.chrf)


class _Adaptation:
    def __init__(
        self,
        baseline: Baseline,
        subwords: Subwords,
        run: Run,
        options: Options,
        observer: Observer,
    ) -> None:
        self._subwords, self._run = subwords, run
        self._options, self._observer = options, observer
        self._held_out = options.held_out or hold_out(run.pairs)
        examples = encode(without(run.pairs, self._held_out), subwords)
        if not examples:
            raise InputError("nothing to train on: every pair is held out, too long or wordless")
        self._baseline = Network(converted(baseline))
        self._baseline_folder = baseline.folder
        self._trainer = Trainer(load_trainable(baseline.folder), examples, options.recipe)
        if resumed := run.checkpoint.exists():
            self._trainer.restore(run.checkpoint)
        device = self._trainer.network.device.type
        observer.started(len(examples), len(self._held_out), device, resumed)

    def complete(self, rival: tuple[Path, Version] | None) -> None:
        run = self._run
        if not run.results:
            results = [self._score("baseline", 0, self._baseline_folder, 0)]
            if rival:
                results.append(self._score("in use", 0, rival[0], rival[1].weight))
            run.record(*results)
        for result in run.results:
            self._observer.scored(result)

        for epoch in range(run.results[-1].epoch + 1, self._options.epochs + 1):
            self._train(epoch)
            shutil.rmtree(run.model(epoch), ignore_errors=True)  # A stopped run may have left it.
            self._trainer.network.save_pretrained(run.model(epoch))
            result = self._score("ensemble", epoch, run.model(epoch), self._options.weight)
            leader = _best(run.results)
            run.record(result)
            loser = leader if _best([leader, result]) is result else result
            if loser.epoch:
                shutil.rmtree(run.model(loser.epoch))
            self._observer.scored(result)

    def _train(self, epoch: int) -> None:
        trainer, saved = self._trainer, time.monotonic()
        for _ in trainer.train(epoch):
            if time.monotonic() - saved >= self._options.checkpoint_seconds:
                trainer.save(self._run.checkpoint)
                saved = time.monotonic()
            self._observer.stepped(trainer.step, self._options.epochs * trainer.steps_per_epoch)
        trainer.save(self._run.checkpoint)

    def _score(self, system: str, epoch: int, folder: Path, weight: float) -> Result:
        """Scores the model in `folder` as it would be served, with so much `weight`."""
        members = [Member(self._baseline, 1 - weight)]
        if weight:
            members.append(Member(Network(converted_in_place(folder)), weight))
        translator = Ensemble(self._subwords, *members).unguided(Beam())
        general = self._options.general
        lang = self._subwords.target_lang
        return Result(
            system,
            epoch,
            cross_entropy(load_trainable(folder), encode(self._held_out, self._subwords)),
            evaluate(translator, self._held_out, lang),
            evaluate(translator, general, lang) if general else None,
        )
