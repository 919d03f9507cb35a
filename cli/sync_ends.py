"""The other end of a sync: a server, or a store with engines in this process."""

import base64
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Protocol

from redraft.cli.output import progress_bar
from redraft.projects.sync.job import Job, Note, Outcome

if TYPE_CHECKING:
    from redraft.cli.remote import Remote
    from redraft.engine import Engine
    from redraft.projects.actor import Actor
    from redraft.store.store import Store


class End(Protocol):
    def seals(self, project: str, source_lang: str) -> list[str]: ...
    def run(self, job: Job, *, check: bool) -> Outcome: ...
    def close(self) -> None: ...


class ServerEnd:
    def __init__(self, remote: "Remote") -> None:
        self._remote, self.close = remote, remote.close

    def seals(self, project: str, source_lang: str) -> list[str]:
        query = {"project": project, "source_lang": source_lang}
        return list(self._remote.json("GET", "/projects/-/sync", params=query))

    def run(self, job: Job, *, check: bool) -> Outcome:
        fields = asdict(job) | asdict(job.policy) | {"check": check, "policy": None}
        fields["lock"] = job.lock.encode()
        files = {name: (name, fields.pop(name)) for name in ("source", "target", "lock")}
        answer = self._remote.json("POST", "/projects/-/sync", data=fields, files=files)
        target = None if answer["target"] is None else base64.b64decode(answer["target"])
        return Outcome(
            target, answer["lock"], answer["counts"], [Note(**it) for it in answer["notes"]]
        )


class StoreEnd:
    """It serves whichever pair is asked for, and keeps one engine in memory at a time."""

    def __init__(
        self, store: "Store", workspace: str, load: Callable[[str, str], "Engine"]
    ) -> None:
        self.store, self.close, self._load = store, store.close, load
        self._loaded: dict[tuple[str, str], Engine] = {}
        self._workspace = workspace

    def _actor(self) -> "Actor":
        from redraft.projects.actor import Actor

        return Actor(self, self._workspace)

    def seals(self, project: str, source_lang: str) -> list[str]:
        from redraft.store.synced import Synced

        return Synced(self.store.database).seals(self._workspace, project, source_lang)

    def run(self, job: Job, *, check: bool) -> Outcome:
        from redraft.projects.sync.checking import check_file
        from redraft.projects.sync.syncing import sync_file

        if check:
            return check_file(self._actor(), job)
        with progress_bar(job.target_name) as progress:
            return sync_file(self._actor(), job, progress)

    def pair(
        self, workspace: str, source_lang: str | None, target_lang: str | None
    ) -> tuple[str, str]:
        assert source_lang and target_lang
        return source_lang, target_lang

    def engine(self, workspace: str, source_lang: str | None, target_lang: str | None) -> "Engine":
        if (pair := self.pair(workspace, source_lang, target_lang)) not in self._loaded:
            self._loaded.clear()
            self._loaded[pair] = self._load(*pair)
        return self._loaded[pair]

    def catch_up(self, workspace: str) -> None:
        for engine in self._loaded.values():
            engine.catch_up(workspace)
