"""`redraft demo`: a server on the starter model, which is built at the first run."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.options import NeuralOption, StoreOption
from redraft.cli.output import stage_bars
from redraft.cli.serve import (
    AllowAnyoneOption,
    AllowedHostOption,
    HostOption,
    PortOption,
    run_server,
)
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.engine import Model


def demo(
    target: Annotated[str, typer.Option(envvar="REDRAFT_TARGET", help="de, es or fr.")] = "de",
    store: StoreOption = None,
    host: HostOption = "127.0.0.1",
    port: PortOption = 8000,
    neural: NeuralOption = None,
    allowed_host: AllowedHostOption = None,
    allow_anyone: AllowAnyoneOption = False,
) -> None:
    """Serve a small model from English that knows only software interface text."""
    from platformdirs import user_data_path

    from redraft.neural import require_extra

    if neural:
        require_extra()  # Before the wait for the starter model.
    model = _starter_model(target)
    effect = f"{neural} drafts each translation" if neural else "it translates other text badly"
    typer.echo(
        f"The starter model has seen {model.manifest.sizes['pairs']:,} strings of software "
        f"interfaces and nothing else, so {effect}. For a real model:\n"
        f"  redraft train CORPUS --source en --target {target} --out MODEL\n"
        "  redraft serve --model MODEL"
    )
    kept = store or user_data_path("redraft") / "demo.db"
    flags = {"allowed_hosts": allowed_host, "allow_anyone": allow_anyone}
    run_server([model], kept, host, port, neural=neural, **flags)


def _starter_model(target: str) -> "Model":
    """From the cache, unless it is missing there, damaged, or of another format."""
    from platformdirs import user_cache_path

    from redraft.engine import Model, train
    from redraft.engine.offline.starter import check_language, starter_pairs

    folder = user_cache_path("redraft") / f"starter-en-{check_language(target)}"
    with suppress(InputError):
        return Model.load(folder)
    typer.echo(f"Building the starter model in {folder}. This happens only once.")
    with stage_bars() as progress:
        train(starter_pairs(target), "en", target, folder, progress=progress)
    return Model.load(folder)
