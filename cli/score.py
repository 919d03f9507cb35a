"""`redraft score`: score files of translations, and compare them."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from unicodedata import normalize

import typer

from redraft.cli.options import TargetOption
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.tuning.bootstrap import Estimate
    from redraft.tuning.metric import Floats, Metric


def score(
    translations: Annotated[
        list[Path], typer.Argument(help="One segment a line. The first file is the baseline.")
    ],
    reference: Annotated[
        Path | None, typer.Option(help="An independent translation, for BLEU, chrF and TER.")
    ] = None,
    postedit: Annotated[
        list[Path] | None, typer.Option(help="The post-edit of each file, in order, for HTER.")
    ] = None,
    effort: Annotated[Path | None, typer.Option(help="A metric from `redraft effort`.")] = None,
    target: TargetOption = None,
    samples: Annotated[int, typer.Option(min=1, max=100_000, help="Bootstrap samples.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="Seed of the bootstrap.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Score translations, with 95% intervals and a paired test against the first file."""
    from redraft.tuning.bootstrap import paired_bootstrap
    from redraft.tuning.metrics import Bleu, Chrf, Effort, Ter

    postedits, lang = postedit or [], target or ""
    references = [reference] * len(translations) if reference else []
    if not references and not postedits:
        raise InputError("give --reference FILE, or --postedit FILE for HTER")
    if postedits and len(postedits) != len(translations):
        raise InputError(f"give --postedit once for each of the {len(translations)} translations")

    wanted: dict[str, tuple[Metric, list[Path]]] = {
        "bleu": (Bleu(lang=lang), references),
        "bleu_lowercased": (Bleu(lowercase=True, lang=lang), references),
        "chrf": (Chrf(), references),
        "ter": (Ter(lang=lang), references),
        "hter": (Ter(name="HTER", lang=lang), postedits),
    }
    if effort:
        wanted["effort"] = (Effort.load(effort), postedits or references)
    lines = _read_aligned([*translations, *references, *postedits])

    results: dict[str, tuple[Metric, list[Estimate]]] = {}
    for key, (metric, against) in wanted.items():
        if against:
            pairs = zip(translations, against, strict=True)
            systems = [_statistics(metric, lines, *pair) for pair in pairs]
            estimates = paired_bootstrap(metric, systems, samples=samples, seed=seed)
            # The signature is sacreBLEU's, so the score is too. TER's edits come from it already.
            if isinstance(metric, Bleu | Chrf):
                for n, (ours, theirs) in enumerate(zip(translations, against, strict=True)):
                    standard = metric.standard.corpus_score(lines[ours], [lines[theirs]])
                    estimates[n] = replace(estimates[n], score=standard.score)
            # Costs are shown as the field writes them, above zero.
            results[key] = metric, [replace(one, score=abs(one.score)) for one in estimates]
    (_print_json if as_json else _print_text)(translations, results)


def _read_aligned(paths: Sequence[Path]) -> dict[Path, list[str]]:
    """Each file's lines. A blank line is a segment, unless some file ends before it."""
    from redraft.formats.file import File

    lines = {
        path: [normalize("NFC", line).strip() for line in File.at(path).lines()]
        for path in dict.fromkeys(paths)
    }
    shortest = min(lines, key=lambda path: len(lines[path]))
    count = len(lines[shortest])
    if not count:
        raise InputError(f"{shortest}: is empty")
    for path, own in lines.items():
        if any(own[count:]):
            raise InputError(
                f"{path} has {len(own)} lines but {shortest} has {count}; "
                "line-aligned files need the same number"
            )
    while count > 1 and not any(own[count - 1] for own in lines.values()):
        count -= 1
    return {path: own[:count] for path, own in lines.items()}


def _statistics(
    metric: "Metric", lines: dict[Path, list[str]], ours: Path, theirs: Path
) -> "Floats":
    import numpy as np
    from rich.console import Console
    from rich.progress import track

    console, rows = Console(stderr=True), []
    pairs = list(zip(lines[ours], lines[theirs], strict=True))
    shown = track(
        pairs, metric.name, console=console, transient=True, disable=not console.is_terminal
    )
    for line, pair in enumerate(shown, 1):
        try:
            rows.append(metric.statistics(*pair))
        except InputError as error:
            raise InputError(f"{ours} and {theirs}, line {line}: {error}") from None
    return np.array(rows)


def _print_text(paths: list[Path], results: dict[str, tuple["Metric", list["Estimate"]]]) -> None:
    width = max(len(metric.name) for metric, _ in results.values())
    for system, path in enumerate(paths):
        typer.echo(path)
        for metric, estimates in results.values():
            one = estimates[system]
            test = "" if one.p_value is None else f"  p = {one.p_value:.3f}"
            typer.echo(f"  {metric.name:{width}}  {one.score:6.2f} ± {one.margin:.2f}{test}")
    typer.echo("Signatures")
    for metric, _ in results.values():
        typer.echo(f"  {metric.name:{width}}  {metric.signature}")


def _print_json(paths: list[Path], results: dict[str, tuple["Metric", list["Estimate"]]]) -> None:
    systems = [
        {"file": str(path)} | {key: asdict(own[system]) for key, (_, own) in results.items()}
        for system, path in enumerate(paths)
    ]
    signatures = {key: metric.signature for key, (metric, _) in results.items()}
    typer.echo(json.dumps({"systems": systems, "signatures": signatures}, indent=2))
