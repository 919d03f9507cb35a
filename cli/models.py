"""`redraft models`: take a language pair's models to a machine with no network."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.neural import from_catalogue


def models(
    pair: Annotated[list[str], typer.Option(help="A language pair, as en:de. May be repeated.")],
    out: Annotated[Path, typer.Option(help="The folder to fill.")],
) -> None:
    """Fetch all the models of some pairs into a folder, for REDRAFT_MODELS on another machine."""
    from redraft.engine.pairs.plan import parse_pair
    from redraft.neural import NONE
    from redraft.neural.serving.baseline import fetch, folder_name
    from redraft.neural.settings import NeuralSettings
    from redraft.store.scratch import scratch_folder

    settings = NeuralSettings()
    drafters = [from_catalogue(*languages) for languages in list(map(parse_pair, pair))]
    names = dict.fromkeys([*(it or settings.judge for it in drafters), settings.aligner])
    out.mkdir(parents=True, exist_ok=True)
    for name in (name for name in names if name != NONE):
        if not (copy := out / folder_name(name)).exists():
            with scratch_folder(out) as scratch:
                shutil.copytree(fetch(name)[0], scratch / "model").rename(copy)
        typer.echo(f"{name} is in {copy}.")
