"""`redraft serve`: the HTTP server and the editor."""

import gc
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from redraft.cli.neural import choose_drafter
from redraft.cli.options import NeuralOption, SourceOption, StoreOption, TargetOption, open_model
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.engine import Model

DEFAULT_STORE = "redraft.db"

HostOption = Annotated[str, typer.Option(envvar="REDRAFT_HOST", help="Address to listen on.")]
PortOption = Annotated[
    int, typer.Option(envvar="REDRAFT_PORT", min=0, max=65535, help="0 takes any free port.")
]
AllowedHostOption = Annotated[
    list[str] | None, typer.Option(help="A name that the server goes by. May be repeated.")
]
AllowAnyoneOption = Annotated[
    bool, typer.Option("--allow-anyone", help="Serve other machines without any key.")
]


def serve(
    more_models: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")] = None,
    model: Annotated[
        list[Path] | None,
        typer.Option(envvar="REDRAFT_MODEL", help="Folders made by `redraft train`, one a pair."),
    ] = None,
    source: SourceOption = None,
    target: TargetOption = None,
    store: StoreOption = DEFAULT_STORE,
    host: HostOption = "127.0.0.1",
    port: PortOption = 8000,
    neural: NeuralOption = None,
    allowed_host: AllowedHostOption = None,
    allow_anyone: AllowAnyoneOption = False,
    access_log: Annotated[bool, typer.Option("--access-log", help="Log each request.")] = False,
) -> None:
    """Serve translations, learn from post-edits, and offer the editor."""
    if more_models and not model:
        raise InputError(f"to serve {more_models[0]}, write --model {more_models[0]}")
    folders: list[Path | None] = [*(model or []), *(more_models or [])]
    models = [open_model(folder, source, target) for folder in folders or [None]]
    flags = {"allowed_hosts": allowed_host, "allow_anyone": allow_anyone, "access_log": access_log}
    run_server(models, store or DEFAULT_STORE, host, port, neural=neural, **flags)


def run_server(
    models: Sequence["Model"],
    store: str | Path,
    host: str = "127.0.0.1",
    port: int = 8000,
    *,
    neural: str | None = None,
    **flags: Any,
) -> None:
    """Serve until stopped. `flags` are fields of `ServerSettings`; if set, they beat variables."""
    from redraft.engine import Engine, Settings
    from redraft.server import listener
    from redraft.server.app import create_app
    from redraft.server.logs import start_logging
    from redraft.server.settings import ServerSettings
    from redraft.store.keys import Keys
    from redraft.store.store import Store
    from redraft.text.morphology import morphology

    start_logging()
    listener.exit_on_signals()
    settings = ServerSettings(**{name: value for name, value in flags.items() if value})
    engine_settings = Settings()
    pairs = [f"{model.source_lang} to {model.target_lang}".lower() for model in models]
    for pair in pairs:
        if pairs.count(pair) > 1:
            raise InputError(f"two models translate {pair}: give one for each language pair")

    with closing(Store(store)) as opened:
        public = settings.allow_anyone or Keys(opened.database).in_use()
        with listener.listen(host, port, public=public) as socket:
            gc.disable()  # Collections would take a third of the time to load a large store.
            engines = []
            for model in models:
                for lang in model.languages:
                    morphology(
                        lang
                    )  # Its first use builds an index, for which no request should wait.
                drafter = choose_drafter(neural, model, str(store))
                engines.append(Engine(model, opened, engine_settings, drafter))
            app = create_app(engines, settings)
            gc.freeze()  # Full collections need not walk all that was loaded, again and again.
            gc.enable()
            typer.echo(f"Post-edits are kept in {opened.database.name}")
            typer.echo(f"Serving {', '.join(pairs)} on {listener.url(socket)}")
            listener.run(app, socket, settings)
