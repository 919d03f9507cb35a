"""`redraft adapt`: continue a neural model's training for one workspace."""

import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.progress import MofNCompleteColumn, Progress

from redraft.cli.neural import from_catalogue
from redraft.cli.options import (
    ModelOption,
    SourceOption,
    StoreOption,
    TargetOption,
    WorkspaceOption,
    open_model,
)
from redraft.cli.serve import DEFAULT_STORE
from redraft.neural import AUTO, NONE, adapted_folder, require_extra
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.neural.training.examples import TextPair
    from redraft.neural.training.run import Result

_GENERAL_SEGMENTS = 100


def adapt(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="In-domain pairs. Without files: the workspace's post-edits."),
    ] = None,
    neural: Annotated[
        str | None,
        typer.Option(envvar="REDRAFT_NEURAL", help="The baseline: a Hugging Face name or folder."),
    ] = None,
    model: ModelOption = None,
    source: SourceOption = None,
    target: TargetOption = None,
    store: StoreOption = DEFAULT_STORE,
    workspace: WorkspaceOption = "default",
    epochs: Annotated[int, typer.Option(min=1, help="The best one is kept.")] = 3,
    weight: Annotated[float, typer.Option(help="The adapted model's share in the ensemble.")] = 0.5,
    learning_rate: Annotated[float | None, typer.Option(help="Default: by kind of model.")] = None,
    batch_size: Annotated[int, typer.Option(min=1, help="Sentence pairs per step.")] = 16,
    held_out: Annotated[
        Path | None, typer.Option(help="In-domain pairs to judge by. Default: a tenth of the data.")
    ] = None,
    general: Annotated[
        Path | None, typer.Option(help="Out-of-domain pairs. Default: from --model's bitext.")
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Delete earlier versions, and what they were taught.")
    ] = False,
    rollback: Annotated[
        bool, typer.Option("--rollback", help="Only delete the newest version.")
    ] = False,
) -> None:
    """Adapt a neural model to a workspace, and put it to use if it wins on held-out segments."""
    require_extra()
    from redraft.neural.serving.versions import Versions

    outside: list[TextPair] = []
    if model is not None or source is None or target is None:
        opened = open_model(model, source, target)
        source, target = opened.source_lang, opened.target_lang
        outside = opened.sample(_GENERAL_SEGMENTS)
    store = store or DEFAULT_STORE
    versions = Versions(adapted_folder(store), workspace, source, target)
    if rollback:
        print(f"Deleted version {versions.roll_back().name}.")
        return
    neural = from_catalogue(source, target) if neural == AUTO else neural
    if neural is None or neural == NONE:
        raise InputError("give the baseline with --neural, such as --neural google-t5/t5-small")
    if not 0 < weight <= 1:
        raise InputError("--weight must be above 0 and at most 1")
    if learning_rate is not None and not 0 < learning_rate < 1:
        raise InputError("--learning-rate must be between 0 and 1, such as 0.0003")
    pairs = _read(files, source, target) if files else _postedits(store, workspace, source, target)
    inside = _read([held_out], source, target) if held_out else []
    outside = _read([general], source, target) if general else outside
    if not outside:
        print("Nothing is scored out of domain: for that, give --general FILE or --model.")

    from torch import OutOfMemoryError
    from transformers.utils.logging import disable_progress_bar

    from redraft.neural.serving.baseline import Baseline
    from redraft.neural.serving.subwords import Subwords
    from redraft.neural.training import adaptation
    from redraft.neural.training.trainer import Recipe

    baseline = Baseline.find(neural)
    disable_progress_bar()  # Of loading and saving; the download above keeps its own.
    vocabulary = Subwords(baseline, source, target)
    recipe = Recipe(learning_rate, batch_size)
    options = adaptation.Options(epochs, weight, recipe, inside, outside, fresh)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    try:
        with Progress(*columns, transient=True, disable=not sys.stdout.isatty()) as progress:
            report = _Report(progress)
            winner = adaptation.adapt(baseline, vocabulary, pairs, versions, options, report)
    except KeyboardInterrupt:
        print("Stopped. The same command resumes from the last checkpoint.")
        raise
    except OutOfMemoryError as error:
        raise InputError(
            f"the GPU ran out of memory: lower --batch-size from {batch_size}"
        ) from error
    if winner.epoch:
        print(f"Epoch {winner.epoch} won, and now serves {workspace}: {versions.folders()[-1]}")
        print(f"It is used for {source} to {target} by servers with this --store and --neural.")
    else:
        kept = "the baseline" if winner.system == "baseline" else "the version in use"
        print(f"No epoch beat {kept} in held-out chrF, so that serves {workspace}.")


def _read(paths: list[Path], source: str, target: str) -> "list[TextPair]":
    from redraft.formats.memories.corpus import read_corpus

    skipped: Counter[str] = Counter()
    pairs = [(unit.source, unit.target) for unit in read_corpus(paths, source, target, skipped)]
    for reason, count in skipped.items():
        print(f"Skipped {count}: {reason}")
    if not pairs:
        raise InputError(f"{paths[0]}: holds no confirmed translations")
    return pairs


def _postedits(location: str, workspace: str, source: str, target: str) -> "list[TextPair]":
    from redraft.language.tags import matches
    from redraft.store.store import Store

    with closing(Store(location, create=False)) as store:
        pairs = [
            (postedit.source, postedit.target)
            for postedit, _ in store.iter_postedits(workspace)
            if matches(postedit.source_lang, source) and matches(postedit.target_lang, target)
        ]
    if not pairs:
        raise InputError(f"workspace {workspace} has no {source} to {target} post-edits")
    return pairs


class _Report:
    """A row of scores for each system, and a bar for the steps. A log gets a line per tenth."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._task = progress.add_task("Loading", total=None)

    def started(self, sentences: int, held_out: int, device: str, resumed: bool) -> None:
        verb = "Resuming" if resumed else "Training"
        print(f"{verb} on {device} with {sentences} sentences; {held_out} segments are held out.")
        print(f"{'':12}{'held out':>24}{'out of domain':>16}")
        print(f"{'':12}{'loss':>8}{'BLEU':>8}{'chrF':>8}{'BLEU':>8}{'chrF':>8}", flush=True)
        self._progress.update(self._task, description="Adapting")

    def stepped(self, step: int, steps: int) -> None:
        self._progress.update(self._task, completed=step, total=steps)
        if self._progress.disable and 10 * step // steps > 10 * (step - 1) // steps:
            print(f"step {step} of {steps}", file=sys.stderr)

    def scored(self, result: "Result") -> None:
        name = f"epoch {result.epoch}" if result.epoch else result.system
        scores = filter(None, (result.in_domain, result.out_of_domain))
        columns = "".join(f"{each.bleu:8.1f}{each.chrf:8.1f}" for each in scores)
        print(f"{name:12}{result.loss:8.3f}{columns}", flush=True)
