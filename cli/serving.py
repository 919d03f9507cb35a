"""Starts a server, as one process or as several."""

import gc
import os
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TYPE_CHECKING

import typer

from redraft.engine.model.folder import copying_ahead
from redraft.engine.pairs.config import Config
from redraft.engine.pairs.loading import Loader, Parts
from redraft.engine.pairs.pairs import Pairs
from redraft.engine.pairs.plan import Plan, describe
from redraft.engine.pairs.pool import Pool
from redraft.neural import AUTO, adapted_folder
from redraft.server import listener
from redraft.server.settings import MIB, ServerSettings
from redraft.server.workers.board import Balance
from redraft.server.workers.handover import Handover
from redraft.server.workers.supervisor import Supervisor
from redraft.store.keys import Keys
from redraft.store.store import Store
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from fastapi import FastAPI


@dataclass(frozen=True, slots=True)
class Launch:
    config: Config
    store: str | Path
    settings: ServerSettings
    # Is given the address once it is served. No model is loaded first, so a page can show that.
    show: Callable[[str], None] | None = None

    def serve(self, host: str, port: int) -> None:
        """Until a signal stops it."""
        if self.settings.workers > 1 and not hasattr(os, "fork"):
            raise InputError("this system cannot fork workers: start several servers on one store")
        with closing(Store(self.store)) as store:
            public = self.settings.allow_anyone or Keys(store.database).in_use()
        with listener.listen(host, port, public=public) as listening:
            loader = Loader(adapted_folder(str(self.store)))
            loaded = [] if self.show else self._prepared(loader)

            def greet() -> None:
                pairs = ", ".join(describe(plan.languages) for plan in self.config.plans)
                typer.echo(f"Post-edits are kept in {store.database.name}")
                typer.echo(f"Serving {pairs} on {listener.url(listening)}")
                if self.show:  # A browser in a terminal would not return.
                    Thread(target=self.show, args=[listener.url(listening)], daemon=True).start()

            if self.settings.workers > 1:
                return self._supervise(listening, loader, loaded, greet)
            with self._application(loader, loaded) as app:
                greet()
                return listener.run(app, listening, self.settings)

    def _prepared(self, loader: Loader) -> list[Parts]:
        """A lone model is copied while the application is imported. Workers import it later."""
        match self.config.plans:
            case [Plan(manifest, Path() as folder)] if self.settings.workers == 1:
                with copying_ahead(folder, manifest.id):
                    import redraft.server.app  # noqa: F401

                    return _prepare(self.config.plans, loader)
        return _prepare(self.config.plans, loader)

    def _supervise(
        self,
        listening: socket.socket,
        loader: Loader,
        loaded: list[Parts],
        greet: Callable[[], None],
    ) -> None:
        def work(handover: Handover) -> None:
            try:
                with self._application(loader, loaded) as app:
                    app.add_middleware(Balance, board=handover.board, worker=handover.worker)
                    app.state.metrics.join(handover.board.pids)
                    listener.run(app, handover, self.settings)
            except (InputError, OSError) as error:
                sys.exit(f"redraft: {error}")

        with TemporaryDirectory(prefix="redraft-metrics-") as folder:
            # Prometheus's client reads this when it is imported, as the application does below.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            import redraft.server.app  # noqa: F401

            gc.freeze()  # A collection would write to each object, and so copy it for each worker.
            supervisor = Supervisor(listening, self.settings.workers, work)
            supervisor.run(greet, self.settings.shutdown_seconds)

    @contextmanager
    def _application(self, loader: Loader, loaded: list[Parts]) -> Iterator["FastAPI"]:
        from redraft.server.app import create_app

        with closing(Store(self.store)) as store:
            pool = Pool(store, loader, self.settings.memory * MIB)
            while loaded:  # From here on only the pool holds them, so that it can let them go.
                pool.add(loaded.pop())
            pairs = Pairs(pool, self.config.plans, self.config.drafters)
            app = create_app(pairs, self.settings)
            gc.freeze()  # Full collections need not walk all that was loaded, again and again.
            gc.enable()
            yield app


def _prepare(plans: Sequence[Plan], loader: Loader) -> list[Parts]:
    """A lone pair is loaded now. Of several, only the neural models that are named are found."""
    if len(plans) == 1:
        [plan] = plans
        parts = loader.parts(replace(plan, neural=plan.neural[:1]))
        if parts.warning and plan.neural[0] != AUTO:
            raise InputError(parts.warning)
        return [parts]
    for name in {plan.neural[0] for plan in plans if plan.neural} - {AUTO}:
        from redraft.neural.serving.baseline import fetch

        fetch(name)
    return []
