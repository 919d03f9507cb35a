"""`redraft desktop`: the editor for one person, in their browser."""

import socket
import webbrowser
from contextlib import suppress
from pathlib import Path

import typer

from redraft.cli.options import StoreOption
from redraft.cli.serve import PortOption, run_server

_HOST = "127.0.0.1"


def desktop(store: StoreOption = None, port: PortOption = 8741) -> None:
    """Open the editor in the browser, with its data in your own folder. Models come when needed."""
    from platformdirs import user_data_path

    # The port is always the same, since a browser keeps unsent work for each address apart.
    with suppress(OSError), socket.create_connection((_HOST, port), timeout=1):
        typer.echo(f"Port {port} is in use, so its page opens. If that is not Redraft, use --port.")
        webbrowser.open(f"http://{_HOST}:{port}")
        return
    kept = store or user_data_path("redraft", appauthor=False, ensure_exists=True) / "redraft.db"
    page = "" if Path(kept).exists() else "/#/languages"

    def show(url: str) -> None:
        typer.echo("Keep this window open while you work. Closing it stops Redraft.")
        webbrowser.open(url + page)

    run_server([], kept, _HOST, port, pairs=["en:de"], show=show)
