"""A workspace's long jobs. They are in the store, so that any process can show or cancel one."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from redraft.store.database import Database
from redraft.store.schema import downloads, imports, jobs
from redraft.text.errors import InputError

LIFETIME = timedelta(hours=1)  # From a job's end.
SILENCE = timedelta(minutes=2)  # A job that has not reported for so long has lost its process.

State = Literal["waiting", "running", "cancelling", "cancelled", "done", "failed"]
_UNFINISHED = "waiting", "running", "cancelling"


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    kind: str
    name: str  # Of the file or the project that it works on.
    owner: str  # The id of the key that began it. Empty on a server without keys.
    state: State
    done: int
    total: int | None
    error: str | None
    created: datetime
    updated: datetime
    seconds_left: float | None  # Only while it runs, and once it has made some progress.

    @property
    def is_finished(self) -> bool:
        return self.state not in _UNFINISHED


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Jobs:
    def __init__(self, database: Database, workspace: str) -> None:
        self._database, self._workspace = database, workspace
        columns = (jobs.c[field.name] for field in fields(Job))
        self._all = sa.select(*columns).filter_by(workspace=workspace)
        self._begun: dict[str, datetime] = {}  # When this object began each of its jobs.

    def all(self) -> list[Job]:
        """Newest first."""
        with self._database.read() as connection:
            return list(map(_to_job, connection.execute(self._all.order_by(jobs.c.created.desc()))))

    def get(self, id: str) -> Job | None:
        with self._database.read() as connection:
            row = connection.execute(self._all.filter_by(id=id)).first()
        return _to_job(row) if row else None

    def answer(self, id: str) -> Answer | None:
        query = sa.select(*jobs.c[Answer._fields]).filter_by(workspace=self._workspace, id=id)
        with self._database.read() as connection:
            row = connection.execute(query).first()
        return Answer(*row) if row and row.status else None

    def begin(self, id: str, kind: str, name: str, owner: str, *, resumes: bool = False) -> Job:
        """It takes the place of a finished job of the same owner with this id.

        One that `resumes` need not wait for that, if its kind and name are the same too: a job
        whose process was killed looks like a running one until `SILENCE` is over.
        """
        now = datetime.now(UTC)
        job = Job(id, kind, name, owner, "waiting", 0, None, None, now, now, None)
        with self._database.write() as connection:
            if row := connection.execute(self._all.filter_by(id=id)).first():
                is_resumed = resumes and (row.kind, row.name) == (kind, name)
                if row.owner != owner or not (is_resumed or _to_job(row).is_finished):
                    raise InputError(f"there is a job with the id {id} already: choose another")
                connection.execute(jobs.delete().filter_by(workspace=self._workspace, id=id))
            values = {field.name: getattr(job, field.name) for field in fields(Job)}
            connection.execute(jobs.insert(), {"workspace": self._workspace, **values})
        self._begun[id] = now
        return job

    def is_replaced(self, job: Job) -> bool:
        """Whether this is another job than the one that was begun here under its id."""
        return job.created != self._begun.get(job.id, job.created)

    def report(
        self, id: str, state: State, done: int, total: int | None, seconds_left: float | None
    ) -> None:
        values = {"state": state, "done": done, "total": total, "seconds_left": seconds_left}
        self._update(id, ("waiting", "running"), **values)

    def cancel(self, id: str) -> None:
        self._update(id, ("waiting", "running"), state="cancelling")

    def end(
        self,
        id: str,
        state: State,
        done: int,
        total: int | None,
        error: str | None,
        answer: Answer | None,
    ) -> None:
        values = answer._asdict() if answer else {}
        self._update(id, _UNFINISHED, state=state, done=done, total=total, error=error, **values)

    def delete(self, id: str) -> None:
        with self._database.write() as connection:
            connection.execute(jobs.delete().filter_by(workspace=self._workspace, id=id))
        self._database.erase()

    def _update(self, id: str, states: tuple[str, ...], **values: object) -> None:
        update = jobs.update().filter_by(workspace=self._workspace, id=id)
        if id in self._begun:
            update = update.filter_by(created=self._begun[id])
        with self._database.write() as connection:
            connection.execute(
                update.where(jobs.c.state.in_(states)).values(updated=datetime.now(UTC), **values)
            )


def expire(database: Database) -> None:
    """Deletes the jobs and the translated files that have waited long enough to be fetched.

    An import whose job has lost its process is marked as stopped.
    """
    is_orphan = (imports.c.state == "running") & sa.exists().where(
        (jobs.c.workspace == imports.c.workspace) & (jobs.c.id == imports.c.id),
        jobs.c.updated < datetime.now(UTC) - SILENCE,
    )
    with database.read() as connection:
        has_orphans = connection.execute(sa.select(imports.c.id).where(is_orphan)).first()
    if has_orphans:
        with database.write() as connection:
            connection.execute(imports.update().where(is_orphan).values(state="stopped"))
    before = datetime.now(UTC) - LIFETIME
    for column in (jobs.c.updated, downloads.c.created):
        with database.read() as connection:
            is_due = connection.execute(sa.select(column).where(column < before).limit(1)).first()
        if is_due:
            with database.write() as connection:
                connection.execute(sa.delete(column.table).where(column < before))
            database.erase()


def _to_job(row: Sequence[Any]) -> Job:
    job = Job(*row)
    age = datetime.now(UTC) - job.updated
    if not job.is_finished and age >= SILENCE:
        job = replace(
            job, state="failed", error="the server that ran it has stopped: send it again"
        )
    if job.state != "running" or job.seconds_left is None:
        return replace(job, seconds_left=None)
    return replace(job, seconds_left=round(max(job.seconds_left - age.total_seconds(), 0), 1))
