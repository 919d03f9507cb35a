"""One request, from when it is let in until its work ends."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from threading import Lock
from typing import Protocol

from fastapi import HTTPException, Request, Response
from starlette.datastructures import Headers
from starlette.types import Message, Receive, Scope, Send

from redraft.server.errors import FAILED, RETRY_SOON, answer
from redraft.server.traffic.limits import Traffic
from redraft.server.traffic.priority import SLICE, Rank
from redraft.store.jobs import Answer


def shutting_down() -> HTTPException:
    return HTTPException(503, "the server is shutting down: send this again", RETRY_SOON)


class Paced(Protocol):
    def pace(self) -> None: ...
    def check(self) -> None: ...


class Visit:
    """Stands between the connection and the route, and so knows what each of them is doing."""

    def __init__(self, traffic: Traffic, scope: Scope, receive: Receive, send: Send) -> None:
        self.traffic, self._scope, self._receive, self._send = traffic, scope, receive, send
        self.places = ExitStack()  # Those that it has taken in the quotas.
        self.key: str | None = None
        self.job: Paced | None = None  # While it runs as a job.
        self._has_begun_answer = self._is_stream = False
        self._loop = asyncio.get_running_loop()
        self._rank, self._since, self._ranking = Rank.BULK, 0.0, Lock()
        self._watcher: asyncio.Task[None] | None = None
        self._has_body = self._has_left = False
        self._keep: Callable[[Answer], Awaitable[None]] | None = None
        self._kept: list[Message] = []

    def count_for(self, key: str, workspace: str) -> None:
        """Raises if the key or its workspace has too many requests in flight."""
        if self.key is None:
            self.places.enter_context(self.traffic.requests_by_key.place(key))
            self.places.enter_context(self.traffic.requests_by_workspace.place(workspace))
            self.key = key

    def rank_as(self, rank: Rank) -> None:
        with self._ranking:
            self.traffic.priority.move(self._rank, rank)
            self._rank, self._since = rank, time.monotonic()

    def checkpoint(self) -> None:
        if self.job:
            return self.job.pace()
        if self._rank is Rank.QUICK:
            if time.monotonic() < self._since + SLICE:
                return None
            self.rank_as(Rank.SLOW)
        self.check_wanted()
        return self.traffic.priority.give_way(self._rank)

    def check_wanted(self) -> None:
        if self.job:
            self.job.check()
        elif self._has_left or not self._has_begun_answer:  # A download ends with its connection.
            self.check()

    def check(self) -> None:
        """Raises if no one is left to take the answer."""
        if self.traffic.closed.is_set():
            raise shutting_down()
        if self._has_left and not self._keep:
            raise HTTPException(400, "the client has left")
        if not (self._watcher or self._keep):
            self._loop.call_soon_threadsafe(self._watch)

    async def defer(self, response: Response, keep: Callable[[Answer], Awaitable[None]]) -> None:
        """Sends this response now. The route's own goes to `keep`, when it comes."""
        self._keep = keep
        await response(self._scope, self._receive, self._send)
        self.places.close()

    async def receive(self) -> Message:
        if self._has_body:
            return await self._receive()
        self.rank_as(Rank.BULK)  # A body on its way holds up no one.
        message = await self._receive()
        self._has_body = not message.get("more_body")
        if not self._has_begun_answer:
            self.rank_as(Rank.QUICK)
        return message

    async def send(self, message: Message) -> None:
        if self._keep:
            return await self._collect(message, self._keep)
        if message["type"] == "http.response.start":
            self._has_begun_answer = True
            self.rank_as(Rank.BULK)
            kind = Headers(raw=message["headers"]).get("content-type", "")
            self._is_stream = kind.startswith("text/event-stream")
            if self._is_stream:
                self.traffic.cutoffs[self._cutoff] = True
                with suppress(HTTPException):  # Past their own limit, streams count as requests.
                    (place := ExitStack()).enter_context(self.traffic.streams.place())
                    self.places.close()
                    self.places = place
        return await self._send(message)

    async def serve(self, route: Awaitable[None]) -> None:
        """Runs the route, and cuts it short if the server has to stop first."""
        self.rank_as(Rank.QUICK)
        # A cancelled route still waits for its thread. In a task of its own, it delays no refusal.
        work = asyncio.ensure_future(route)
        try:
            async with asyncio.timeout(None) as self._cutoff:
                self.traffic.cutoffs[self._cutoff] = False
                await asyncio.shield(work)
        except TimeoutError:
            if not self._cutoff.expired():
                raise
            work.cancel()
            if self._is_stream:
                await asyncio.wait([work])
                await self._send({"type": "http.response.body"})
            elif not self._has_begun_answer:
                await self._refuse(shutting_down())
        except Exception:
            if self._keep and not self._kept:  # No layer further out knows that an answer is owed.
                await self._refuse(HTTPException(500, FAILED))
            raise
        finally:
            work.cancel()
            del self.traffic.cutoffs[self._cutoff]
            self._has_begun_answer = self._has_left = True
            self.rank_as(Rank.BULK)
            self.places.close()
            if self._watcher:
                self._watcher.cancel()

    async def _refuse(self, error: HTTPException) -> None:
        response = await answer(Request(self._scope), error)
        await response(self._scope, self._receive, self.send)

    def _watch(self) -> None:
        async def watch() -> None:
            # The route has read its body by now, so only the connection's end is still to come.
            while (await self._receive())["type"] != "http.disconnect":
                pass
            self._has_left = True

        if not (self._watcher or self._has_begun_answer):
            self._watcher = asyncio.create_task(watch())

    async def _collect(self, message: Message, keep: Callable[[Answer], Awaitable[None]]) -> None:
        self._kept.append(message)
        if message["type"] == "http.response.body" and not message.get("more_body"):
            start, *parts = self._kept
            headers = dict(Headers(raw=start["headers"]))
            await keep(Answer(start["status"], headers, b"".join(p["body"] for p in parts)))


def visit_of(request: Request) -> Visit:
    visit: Visit = request.state.visit
    return visit
