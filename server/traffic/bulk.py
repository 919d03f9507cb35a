"""Running a route's work as a job: in turns, behind other requests, and only while it is wanted."""

import logging
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from threading import Event

import anyio.from_thread
from fastapi import HTTPException, Request, Response
from fastapi.encoders import jsonable_encoder
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool

from redraft.server.errors import FAILED
from redraft.server.traffic.priority import SLICE, Rank
from redraft.server.traffic.visit import Visit, visit_of
from redraft.store.database import StoreUnavailableError
from redraft.store.jobs import SILENCE, Answer, Job, Jobs, State
from redraft.store.records import ImportCancelledError
from redraft.text.errors import InputError
from redraft.text.pacing import checkpoint, paced_by
from redraft.text.time_left import TimeLeft

logger = logging.getLogger(__name__)

_REPORT_EVERY = 0.5  # Seconds.
_DRIFT = 0.1  # An estimate of the time left is stored anew when it is off by this share.
_RESPOND_ASYNC = re.compile(r"\brespond-async\b", re.IGNORECASE)  # RFC 7240.


class JobCancelledError(HTTPException):
    def __init__(self) -> None:
        super().__init__(409, "the job was cancelled")


class RunningJob:
    def __init__(self, visit: Visit, jobs: Jobs, workspace: str, id: str) -> None:
        self._visit, self._jobs, self._workspace, self.id = visit, jobs, workspace, id
        self._turn, self._turn_began = Event(), 0.0
        self._is_new = True  # A first turn is not held up: most jobs are small, and end within it.
        self._progress: tuple[State, int, int | None] = "waiting", 0, None
        self._reported: object = self._progress
        self._time_left = TimeLeft()
        self._reported_end: float | None = None
        self._asked_at = self._reported_at = time.monotonic()
        self._outcome: tuple[State, str | None] = "done", None

    def progress(self, done: int, total: int | None) -> None:
        """Notes how far the job has come. Like a `checkpoint`, it may wait or raise."""
        self._progress = "running", done, total
        self._time_left.note(done, total)
        checkpoint()

    def pace(self) -> None:
        self.check()
        if time.monotonic() > self._turn_began + SLICE:
            self._is_new = False
            self._take_turn()
        if not self._is_new:
            paused = time.monotonic()
            with self._time_left.paused():
                self._visit.traffic.priority.give_way(Rank.BULK)
            self._turn_began += time.monotonic() - paused

    @contextmanager
    def running(self) -> Iterator[None]:
        visit = self._visit
        visit.rank_as(Rank.BULK)
        visit.job = self
        try:
            self._take_turn()
            self._progress = "running", 0, None
            yield
        except BaseException as error:
            self._outcome = _outcome_of(error)
            raise
        finally:
            visit.job = None
            visit.traffic.turns.leave(self._workspace, self._turn)

    def end(self, answer: Answer | None = None) -> None:
        state, error = self._outcome
        if answer and answer.status >= 400 and state == "done":
            state, error = "failed", "its result says why"
        with _tolerating_the_store():
            self._jobs.end(self.id, state, *self._progress[1:], error, answer)

    def _take_turn(self) -> None:
        self.check()
        self._visit.traffic.turns.ask(self._workspace, self._turn)
        with self._time_left.paused():
            while not self._turn.wait(SLICE):
                self.check()
        self._turn_began = time.monotonic()

    def check(self) -> None:
        """Raises if the job is no longer wanted, and otherwise shows that it is alive."""
        self._visit.check()
        if (now := time.monotonic()) < self._asked_at + _REPORT_EVERY:
            return
        self._asked_at = now
        with _tolerating_the_store():
            job = self._jobs.get(self.id)
            if job and self._jobs.is_replaced(job):
                raise HTTPException(409, "the job was sent again, and goes on in that request")
            if job and job.state == "cancelling":
                raise JobCancelledError
            is_due = now > self._reported_at + SILENCE.total_seconds() / 8
            left = self._time_left.seconds()
            if is_due or self._progress != self._reported or self._has_drifted(now, left):
                self._jobs.report(self.id, *self._progress, left)
                self._reported, self._reported_at = self._progress, now
                self._reported_end = None if left is None else now + left

    def _has_drifted(self, now: float, left: float | None) -> bool:
        """Readers count the stored estimate down, which is wrong while the job pauses."""
        if left is None or self._reported_end is None:
            return False
        return abs(now + left - self._reported_end) > max(_DRIFT * left, 1)


class BulkWork:
    """What a route takes, as `bulk: Bulk`, to do its work as a job."""

    def __init__(self, request: Request) -> None:
        self._request, self._visit = request, visit_of(request)

    @contextmanager
    def job(
        self,
        workspace: str,
        kind: str,
        name: str = "",
        id: str | None = None,
        accepted: Response | None = None,
    ) -> Iterator[RunningJob]:
        """Waits for the job's first turn. Each `checkpoint` within the block is then the job's.

        It is for a plain `def` route, which may have one job. If there is an `accepted` answer,
        that is sent at once, and the route's own is kept as the job's result.
        """
        visit, traffic = self._visit, self._visit.traffic
        jobs = Jobs(self._request.app.state.service.store.database, workspace)
        job = RunningJob(visit, jobs, workspace, id or secrets.token_hex(6))
        name = name[:500].replace("\0", "").encode(errors="replace").decode()
        begin = partial(jobs.begin, job.id, kind, name, visit.key or "", resumes=kind == "import")
        with ExitStack() as stack:
            if visit.key:
                stack.enter_context(traffic.jobs_by_key.place(visit.key))
            stack.enter_context(traffic.jobs_by_workspace.place(workspace))
            stack.enter_context(traffic.jobs.place())
            if accepted or _RESPOND_ASYNC.search(",".join(self._request.headers.getlist("prefer"))):
                keep = partial(run_in_threadpool, job.end)
                begun = begin()
                anyio.from_thread.run(
                    visit.defer, accepted or self._accepted(begun, workspace), keep
                )
            else:
                visit.check()  # From here on a client that leaves is noticed.
                with _tolerating_the_store():
                    begin()
                stack.callback(job.end)
            with job.running():
                yield job

    def to_the_end(self) -> AbstractContextManager[None]:
        """For work that must not be left half done. It gives way, but is not stopped."""
        self._visit.rank_as(Rank.BULK)
        return paced_by(partial(self._visit.traffic.priority.give_way, Rank.BULK))

    def _accepted(self, job: Job, workspace: str) -> JSONResponse:
        url = self._request.url_for("get_job", id=job.id).include_query_params(workspace=workspace)
        headers = {"Location": f"{url.path}?{url.query}", "Preference-Applied": "respond-async"}
        return JSONResponse(jsonable_encoder(job), 202, headers)


def _outcome_of(error: BaseException) -> tuple[State, str | None]:
    match error:
        case JobCancelledError() | ImportCancelledError():
            return "cancelled", None
        case HTTPException():
            return "failed", error.detail
        case InputError():
            return "failed", str(error).replace("\0", "").encode(errors="replace").decode()
    return "failed", FAILED


@contextmanager
def _tolerating_the_store() -> Iterator[None]:
    """A file can still be translated when the disk is too full to note its progress."""
    try:
        yield
    except StoreUnavailableError as error:
        logger.warning("A job's progress was not noted: %s", error)
