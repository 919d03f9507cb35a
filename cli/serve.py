"""`redraft serve`: the HTTP server and the editor."""

import gc
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Annotated, Any

import typer

from redraft.cli.llm import LLMModelOption, LLMOption, LLMTimeoutOption, llm_fields
from redraft.cli.options import (
    NeuralOption,
    SourceOption,
    StoreOption,
    TargetOption,
    check_pair,
    open_model,
)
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
    pair: Annotated[
        list[str] | None,
        typer.Option(envvar="REDRAFT_PAIR", help="A language pair, as en:de. May be repeated."),
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(envvar="REDRAFT_CONFIG", help="A TOML file of pairs and their models."),
    ] = None,
    store: StoreOption = DEFAULT_STORE,
    host: HostOption = "127.0.0.1",
    port: PortOption = 8000,
    neural: NeuralOption = None,
    llm: LLMOption = None,
    llm_model: LLMModelOption = None,
    llm_timeout: LLMTimeoutOption = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes that answer. Each can use one core.")
    ] = None,
    memory: Annotated[
        int | None, typer.Option(min=1, help="MiB for each process's models. By default 4096.")
    ] = None,
    allowed_host: AllowedHostOption = None,
    allow_anyone: AllowAnyoneOption = False,
    access_log: Annotated[bool, typer.Option("--access-log", help="Log each request.")] = False,
) -> None:
    """Serve translations, learn from post-edits, and offer the editor."""
    if more_models and not model:
        word = more_models[0]
        flag = "--pair" if ":" in str(word) and not word.exists() else "--model"
        raise InputError(f"to serve {word}, write {flag} {word}")
    if not (model or pair or config or (source and target)):
        raise InputError("give --model FOLDER, or --pair en:de, or --config FILE")
    folders = [*(model or []), *(more_models or [])]
    is_empty = not (folders or pair or config)
    run_server(
        [open_model(None, source, target)] if is_empty else folders,
        store or DEFAULT_STORE,
        host,
        port,
        pairs=[each for given in pair or [] for each in given.split(",")],
        config=config,
        expected=(source, target),
        neural=neural,
        llm=llm_fields(llm, llm_model, llm_timeout),
        workers=workers,
        memory=memory,
        allowed_hosts=allowed_host,
        allow_anyone=allow_anyone,
        access_log=access_log,
    )


def run_server(
    models: Sequence["Model | Path"],
    store: str | Path,
    host: str = "127.0.0.1",
    port: int = 8000,
    *,
    pairs: Sequence[str] = (),
    config: Path | None = None,
    expected: tuple[str | None, str | None] = (None, None),
    neural: str | None = None,
    llm: Mapping[str, Any] = MappingProxyType({}),
    show: Callable[[str], None] | None = None,
    **flags: Any,
) -> None:
    """Serve until stopped. `flags` are fields of `ServerSettings`; if set, they beat variables.

    `expected` is what `--source` and `--target` name, which must be among the pairs.
    For `show`, see `Launch`.
    """
    gc.disable()  # All that is made until it serves is there to stay.
    from redraft.cli.serving import Launch
    from redraft.engine.pairs.config import Config
    from redraft.server import listener
    from redraft.server.logs import start_logging
    from redraft.server.settings import ServerSettings

    start_logging()
    listener.exit_on_signals()
    settings = ServerSettings(**{name: value for name, value in flags.items() if value})
    offer = Config.read(config, neural, llm).extended(models, pairs)
    check_pair(*expected, [plan.languages for plan in offer.plans])
    Launch(offer, store, settings, show).serve(host, port)
