"""What the routes work with: the language pairs and their engines, on one store."""

import logging
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from redraft.engine import Engine
from redraft.engine.pairs.pairs import Pairs
from redraft.engine.pairs.plan import Languages, describe
from redraft.server.settings import ServerSettings
from redraft.store.keys import Keys
from redraft.text.errors import InputError

logger = logging.getLogger(__name__)


def languages(engine: Engine) -> Languages:
    return engine.model.languages


class Service:
    """Its methods may read the store or load a model, so they are not for the event loop."""

    def __init__(self, offered: Pairs, settings: ServerSettings) -> None:
        self.offered = offered
        self.settings = settings
        self.store = offered.pool.store
        self.keys = Keys(self.store.database)

    def pairs(self, workspace: str | None) -> list[Languages]:
        """All that are served to a workspace, or with None to any, loaded or not."""
        return [plan.languages for plan in self.offered.plans(workspace)]

    @property
    def engines(self) -> list[Engine]:
        """Only those that are loaded now."""
        return [loaded.engine for loaded in self.offered.pool.loaded().values()]

    def pair(self, workspace: str, source_lang: str | None, target_lang: str | None) -> Languages:
        """The one pair that fits, as the server spells it. This loads nothing."""
        return self.offered.choose(workspace, source_lang, target_lang).languages

    def engine(self, workspace: str, source_lang: str | None, target_lang: str | None) -> Engine:
        """The engine of the one pair that fits. Its first use loads it."""
        plan = self.offered.choose(workspace, source_lang, target_lang)
        try:
            return self.offered.pool.engine(plan)
        except InputError as error:  # It names a folder, which only the operator can mend.
            logger.error("%s", error)
            message = f"the model for {describe(plan.languages)} cannot be loaded: the log says why"
            raise HTTPException(503, message) from None

    def catch_up(self, workspace: str) -> None:
        for engine in self.engines:
            engine.catch_up(workspace)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
