"""`redraft demo`: a server on the catalogue's neural model and a small starter model."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from redraft.cli.llm import LLMModelOption, LLMOption, llm_fields
from redraft.cli.neural import from_catalogue
from redraft.cli.options import NeuralOption, StoreOption
from redraft.cli.output import stage_bars
from redraft.cli.serve import (
    AllowAnyoneOption,
    AllowedHostOption,
    HostOption,
    PortOption,
    run_server,
)
from redraft.language.demo import DEMO_SOURCE, DEMO_TARGET, STARTER_LANGUAGES
from redraft.language.platforms import MSGID_LANGUAGE
from redraft.neural import AUTO
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.engine import Model


def demo(
    source: Annotated[str, typer.Option(help="Source language.")] = DEMO_SOURCE,
    target: Annotated[
        str, typer.Option(envvar="REDRAFT_TARGET", help="Target language.")
    ] = DEMO_TARGET,
    store: StoreOption = None,
    host: HostOption = "127.0.0.1",
    port: PortOption = 8000,
    neural: NeuralOption = AUTO,
    llm: LLMOption = None,
    llm_model: LLMModelOption = None,
    allowed_host: AllowedHostOption = None,
    allow_anyone: AllowAnyoneOption = False,
) -> None:
    """Serve a language pair with nothing to set up: a neural model drafts, and post-edits teach."""
    from platformdirs import user_data_path

    from redraft.engine import Model

    model = Model.empty(source, target)
    neural = (from_catalogue(source, target) or AUTO) if neural == AUTO else neural
    if source == MSGID_LANGUAGE and target in STARTER_LANGUAGES:
        try:
            model = _starter_model(target)
        except InputError as error:
            typer.echo(f"Starting without the starter model: {error}", err=True)
    if pairs := model.manifest.sizes.get("pairs"):
        typer.echo(
            f"The grammar has seen {pairs:,} strings of software interfaces and nothing else."
        )
    else:
        typer.echo("The grammar starts empty, and learns from post-edits alone.")
    typer.echo(
        "To teach it your own translations:\n"
        f"  redraft train CORPUS --source {source} --target {target} --out MODEL\n"
        "  redraft serve --model MODEL --neural auto"
    )
    kept = store or user_data_path("redraft") / "demo.db"
    run_server(
        [model],
        kept,
        host,
        port,
        neural=neural,
        llm=llm_fields(llm, llm_model),
        allowed_hosts=allowed_host,
        allow_anyone=allow_anyone,
    )


def _starter_model(target: str) -> "Model":
    """From the cache, unless it is missing there, damaged, or of another format."""
    from platformdirs import user_cache_path

    from redraft.engine import Model, train
    from redraft.engine.offline.starter import check_language, starter_pairs

    folder = user_cache_path("redraft") / f"starter-{MSGID_LANGUAGE}-{check_language(target)}"
    with suppress(InputError):
        return Model.load(folder)
    typer.echo(f"Building the starter model in {folder}. This happens only once.")
    with stage_bars() as progress:
        train(starter_pairs(target), MSGID_LANGUAGE, target, folder, progress=progress)
    return Model.load(folder)
