"""Starts the workers, gives each connection to the least busy, and replaces one that dies.

Workers are forked, so they share the memory of whatever was loaded before. The supervisor must
therefore have no thread and no open store.
"""

import logging
import socket
import time
from collections.abc import Callable, Container
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from redraft.server.workers.board import Board
from redraft.server.workers.handover import Handover
from redraft.text.errors import InputError

logger = logging.getLogger(__name__)

_RESTART_EVERY = 1  # Seconds. A worker that cannot start must not be tried without a pause.
_PATIENCE = 5  # Seconds for a worker to make room for one more connection.


class Supervisor:
    def __init__(
        self, listener: socket.socket, workers: int, work: Callable[[Handover], None]
    ) -> None:
        """`work` runs in each worker, and serves until SIGTERM."""
        self._listener, self._work, self._board = listener, work, Board(workers)
        # Both ends stay open here, so connections that wait for a worker outlive its death.
        self._channels = [socket.socketpair() for _ in range(workers)]
        self._processes: dict[int, BaseProcess] = {}
        self._started = [float("-inf")] * workers
        self._turns = list(range(workers))  # The one that has waited longest comes first.

    def run(self, on_ready: Callable[[], None], shutdown_seconds: float) -> None:
        """Until a signal's handler raises. Workers then get `shutdown_seconds` to finish."""
        self._listener.setblocking(False)
        for ours, _ in self._channels:
            ours.settimeout(_PATIENCE)
        try:
            self._start_missing()
            while len(self._board.serving()) < len(self._channels):
                if wait(self._sentinels(), 0.01):
                    raise InputError("a worker could not start: its message is above")
            on_ready()
            while True:
                is_whole = len(self._processes) == len(self._channels)
                ready = wait([self._listener, *self._sentinels()], None if is_whole else 0.1)
                self._bury(ready)
                self._start_missing()
                if self._listener in ready:
                    self._hand_over()
        finally:
            self._stop(shutdown_seconds)

    def _hand_over(self) -> None:
        with suppress(OSError), self._listener.accept()[0] as connection:  # Its client may be gone.
            board = self._board
            worker = min(self._turns, key=lambda n: (not board.pids[n], board.busy[n]))
            self._turns.remove(worker)
            self._turns.append(worker)
            socket.send_fds(self._channels[worker][0], [b"."], [connection.fileno()])

    def _start_missing(self) -> None:
        for worker, started in enumerate(self._started):
            if worker not in self._processes and time.monotonic() > started + _RESTART_EVERY:
                self._started[worker] = time.monotonic()
                process = get_context("fork").Process(target=self._become, args=[worker])
                process.start()
                self._processes[worker] = process

    def _become(self, worker: int) -> None:
        handover = Handover(self._channels[worker][1], self._board, worker)
        self._close()
        self._work(handover)

    def _bury(self, ready: Container[object]) -> None:
        for worker, process in list(self._processes.items()):
            if process.sentinel in ready:
                process.join()
                logger.warning("A worker ended with status %s, and is replaced.", process.exitcode)
                self._board.pids[worker] = self._board.busy[worker] = 0
                del self._processes[worker]

    def _stop(self, seconds: float) -> None:
        """A worker stops when its channel is closed, once it has taken what was still in it."""
        self._close()
        deadline = time.monotonic() + seconds + 1
        try:
            for process in self._processes.values():
                process.join(max(deadline - time.monotonic(), 0))
        finally:
            for process in self._processes.values():
                process.kill()

    def _close(self) -> None:
        for each in (self._listener, *(end for channel in self._channels for end in channel)):
            each.close()

    def _sentinels(self) -> list[int]:
        return [process.sentinel for process in self._processes.values()]
