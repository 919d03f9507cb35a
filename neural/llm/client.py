"""An LLM as the engine uses it: it answers by a deadline, or says why not."""

import asyncio
import logging
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from threading import Lock, Thread

from redraft.neural.llm.answer import has_reasoning
from redraft.neural.llm.prompt import Message
from redraft.neural.llm.reply import LLMError, RejectedError, Reply
from redraft.neural.llm.settings import LLMSettings
from redraft.neural.llm.transport import Transport
from redraft.neural.runtime.crews import away
from redraft.text.pacing import check_wanted

logger = logging.getLogger(__name__)

_CHECK_EVERY = 0.2  # Seconds. A draft that no one waits for any more must not keep the LLM busy.
_REASONING_TOKENS = 2048
# Ollama stops loading a model when its client leaves, and by default allows five minutes for that.
# So while a model may be loading, one request that is overdue stays open this long.
_LOADING_SECONDS = 300
_STAYS_LOADED = 120  # Seconds after an answer. Ollama unloads an idle model after five minutes.
# After failures in a row, it is left alone for this many times as long as the last one took.
_REST, _LONGEST_REST = 3, 60


class LLM:
    """Thread-safe. It opens nothing before its first request, so a process may fork until then."""

    def __init__(self, settings: LLMSettings) -> None:
        self.settings = settings
        self._transport = Transport(settings)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._overdue: Future[Reply] | None = None
        self._failure = ""  # Of the latest request.
        self._resting_until = self._loaded_until = 0.0
        self._reasons = False  # Whether it has been seen to think before it answers.
        self._slots = settings.slots
        self._lock = Lock()

    def slots(self) -> int:
        """How many requests to keep in flight."""
        if not self._slots and time.monotonic() >= self._resting_until:
            asking = asyncio.run_coroutine_threadsafe(self._transport.slots(), self._running_loop())
            self._slots = asking.result()
        return self._slots or 1

    def reply(self, messages: Sequence[Message], max_tokens: int, deadline: float) -> Reply:
        """Raises `LLMError`. `deadline` is on the clock of `time.monotonic`."""
        start, had_room = time.monotonic(), self._reasons
        if start < self._resting_until:
            raise LLMError(self._failure)
        try:
            reply = self._wait(messages, max_tokens + _REASONING_TOKENS * had_room, deadline)
        except RejectedError:
            raise
        except LLMError as error:
            self._note_failure(str(error), time.monotonic() - start)
            raise
        self._note_success()
        if reply.is_cut_off and not had_room and (reply.has_reasoned or has_reasoning(reply.text)):
            self._reasons = True
            return self.reply(messages, max_tokens, deadline)
        return reply

    def _wait(self, messages: Sequence[Message], max_tokens: int, deadline: float) -> Reply:
        limit = self.settings.timeout + _LOADING_SECONDS
        request = asyncio.wait_for(self._transport.complete(messages, max_tokens), limit)
        pending = asyncio.run_coroutine_threadsafe(request, self._running_loop())
        try:
            with away():
                while not wait([pending], min(deadline - time.monotonic(), _CHECK_EVERY)).done:
                    if time.monotonic() >= deadline:
                        raise LLMError(f"took over {self.settings.timeout:g} seconds")
                    check_wanted()
        except BaseException:
            self._abandon(pending)
            raise
        return pending.result()

    def _abandon(self, pending: Future[Reply]) -> None:
        """Closing its connection frees the server from a request, which would hold up the next."""
        with self._lock:
            is_loaded = time.monotonic() < self._loaded_until
            if is_loaded or (self._overdue and not self._overdue.done()):
                pending.cancel()
            else:
                self._overdue = pending

    def _note_failure(self, cause: str, seconds: float) -> None:
        with self._lock:
            if self._failure:
                self._resting_until = time.monotonic() + min(_REST * seconds, _LONGEST_REST)
            if cause != self._failure:
                logger.warning("The LLM at %s %s.", self.settings.url, cause)
            self._failure = cause

    def _note_success(self) -> None:
        with self._lock:
            if self._failure:
                logger.info("The LLM at %s answers again.", self.settings.url)
            if self._overdue:
                self._overdue.cancel()
            self._failure, self._resting_until, self._overdue = "", 0, None
            self._loaded_until = time.monotonic() + _STAYS_LOADED

    def _running_loop(self) -> asyncio.AbstractEventLoop:
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                Thread(target=self._loop.run_forever, name="llm", daemon=True).start()
            return self._loop
