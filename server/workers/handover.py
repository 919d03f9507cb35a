"""A worker's stand-in for the listening socket.

Were all workers to accept from the one socket, the kernel would often give two clients to the same
one. So the supervisor accepts, and hands each connection over a Unix socket to the worker it picks.
"""

import os
import signal
import socket
from typing import Any

from redraft.server.workers.board import Board


class Handover(socket.socket):
    """Asyncio calls `listen` once, and `accept` whenever the socket is readable."""

    def __init__(self, channel: socket.socket, board: Board, worker: int) -> None:
        super().__init__(fileno=channel.detach())
        self.board, self.worker = board, worker

    def listen(self, backlog: int = 0) -> None:
        self.board.pids[self.worker] = os.getpid()

    def accept(self) -> tuple[socket.socket, Any]:
        message, descriptors, *_ = socket.recv_fds(self, 1, 1)
        if not message and self.board.pids[self.worker]:  # The supervisor stops, or has died.
            self.board.pids[self.worker] = 0
            signal.raise_signal(signal.SIGTERM)
        if not descriptors:
            raise BlockingIOError
        connection = socket.socket(fileno=descriptors[0])
        try:
            return connection, connection.getpeername()
        except OSError:
            connection.close()
            raise ConnectionAbortedError from None
