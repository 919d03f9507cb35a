"""Listening on a port, and stopping gracefully."""

import errno
import os
import signal
import socket
import sys
import threading

import uvicorn
from fastapi import FastAPI

from redraft.server.access import is_loopback
from redraft.server.settings import ServerSettings
from redraft.server.traffic.limits import Traffic
from redraft.text.errors import InputError

# Longer than proxies keep an idle connection, so that none is closed just as it is reused.
_KEEP_ALIVE_SECONDS = 75
# OPUS-CAT's and ModernMT's clients send segments in the URL.
_HEAD_BYTES = 256 << 10


def listen(host: str, port: int, *, public: bool) -> socket.socket:
    """Take the port before the models are loaded, so that a taken one is reported at once."""
    try:
        # Of a name with both kinds of address, as `localhost` has, take the IPv4 one.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (socket.gaierror, UnicodeError):
        raise InputError(f"--host {host!r} is no known address: try 127.0.0.1") from None
    if not (public or is_loopback(str(address[0]))):
        raise InputError(
            f"the store has no keys, so anyone who reaches {host} could read and change it: "
            "run `redraft keys create` on it first, or add --allow-anyone"
        )
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        option = "--host" if error.errno == errno.EADDRNOTAVAIL else "--port"
        raise InputError(f"cannot listen on {host}:{port}: {cause}; try another {option}") from None
    # Connections inherit this. Without it, every answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def exit_on_signals() -> None:
    """While starting, and after `run`: Uvicorn raises its signal again once it has stopped.

    Exiting closes the store. Without a handler, a container's first process ignores SIGTERM.
    """
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))


def run(app: FastAPI, listener: socket.socket, settings: ServerSettings) -> None:
    """Serve until SIGTERM or SIGINT, then finish the requests in flight."""
    config = uvicorn.Config(
        app,
        http="h11",  # Unlike httptools, it bounds the size of a request's headers.
        h11_max_incomplete_event_size=_HEAD_BYTES,
        loop="asyncio",  # Unlike uvloop, it calls the `accept` of a worker's `Handover`.
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,  # Its lines hold the URL, and so segment text.
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
    )
    _Server(config, app.state.traffic, settings.shutdown_seconds).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, traffic: Traffic, shutdown_seconds: int) -> None:
        super().__init__(config)
        self._traffic, self._seconds = traffic, shutdown_seconds

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Python would wait for a thread that never reaches a checkpoint.
        deadline = threading.Timer(self._seconds, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        self._traffic.wind_down(max(self._seconds - 1, self._seconds / 2))
        await super().shutdown(sockets)
        self._traffic.closed.set()  # A second Ctrl+C does not wait for the requests.
