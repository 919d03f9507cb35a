"""Which workers are at work, in memory that they all share."""

from multiprocessing.sharedctypes import RawArray

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class Board:
    """It needs no lock, since each cell has one writer: the worker, or its supervisor after it."""

    def __init__(self, workers: int) -> None:
        self.pids = RawArray("q", workers)  # Zero until the worker takes connections.
        self.busy = RawArray("q", workers)  # Requests whose answer has not begun.

    def serving(self) -> list[int]:
        return [worker for worker, pid in enumerate(self.pids) if pid]


class Balance:
    """Keeps a worker's count on the board, and sends clients on to a worker that has nothing to do.

    A client that keeps its connection open would otherwise stay with a busy worker for good.
    """

    def __init__(self, app: ASGIApp, board: Board, worker: int) -> None:
        self.app, self._board, self._worker = app, board, worker

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        busy, is_counted = self._board.busy, True

        async def note_answer(message: Message) -> None:
            nonlocal is_counted
            if message["type"] == "http.response.start":
                busy[self._worker] -= 1
                is_counted = False
                if busy[self._worker] and not all(busy[n] for n in self._board.serving()):
                    MutableHeaders(scope=message)["connection"] = "close"
            await send(message)

        busy[self._worker] += 1
        try:
            return await self.app(scope, receive, note_answer)
        finally:
            busy[self._worker] -= is_counted
