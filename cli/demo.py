"""`redraft demo`: a server on the starter model, which is built at the first run."""

from pathlib import Path
from typing import Annotated

import typer

from redraft.cli.output import stage_bars
from redraft.cli.serve import HostOption, PortOption, run_server


def demo(
    target: Annotated[str, typer.Option(envvar="REDRAFT_TARGET", help="de, es or fr.")] = "de",
    host: HostOption = "127.0.0.1",
    port: PortOption = 8000,
    store: Annotated[
        str | None, typer.Option(envvar="REDRAFT_STORE", help="Where to keep the post-edits.")
    ] = None,
    neural: Annotated[
        str | None,
        typer.Option(envvar="REDRAFT_NEURAL", help="A neural model that drafts: name or folder."),
    ] = None,
) -> None:
    """Serve a small model from English that knows only software interface text."""
    from platformdirs import user_cache_path, user_data_path

    from redraft.engine import Model, train
    from redraft.engine.manifest import FORMAT_VERSION
    from redraft.engine.starter import starter_pairs

    folder = user_cache_path("redraft") / f"starter-{FORMAT_VERSION}-en-{Path(target).name}"
    if not folder.exists():
        typer.echo(f"Building the starter model in {folder}. This happens only once.")
        with stage_bars() as progress:
            train(starter_pairs(target), "en", target, folder, progress=progress)
    model = Model.load(folder)
    typer.echo(
        f"The starter model has seen {model.manifest.sizes['pairs']:,} strings of software "
        "interfaces and nothing else, so it translates other text badly. For a real model:\n"
        f"  redraft train CORPUS --source en --target {target} --out MODEL\n"
        "  redraft serve --model MODEL"
    )
    kept = store or user_data_path("redraft", ensure_exists=True) / "demo.db"
    run_server([model], kept, host, port, neural=neural)
