"""What the routes work with: one engine per language pair, on one store."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, Request

from redraft.formats.languages import matches, subtags
from redraft.server.settings import ServerSettings
from redraft.store.keys import Keys
from redraft.store.records import Kind
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.engine import Engine

_BATCH = 1000  # Records forgotten in one transaction, so that other writers get their turn.


def languages(engine: "Engine") -> tuple[str, str]:
    return engine.model.source_lang, engine.model.target_lang


class Service:
    def __init__(self, engines: Sequence["Engine"], settings: ServerSettings) -> None:
        self.engines = engines
        self.settings = settings
        self.store = engines[0].store
        self.keys = Keys(self.store.database)

    def engine(self, source_lang: str | None = None, target_lang: str | None = None) -> "Engine":
        """The one engine that fits. `en` fits `en-US`, and a language not named fits any."""
        fitting = list(self.engines)
        wanted = [(side, code) for side, code in enumerate((source_lang, target_lang)) if code]
        for side, code in wanted:
            fitting = [e for e in fitting if matches(code, languages(e)[side])]
        for side, code in wanted:
            fitting = [
                e for e in fitting if subtags(code) == subtags(languages(e)[side])
            ] or fitting
        if len(fitting) == 1:
            return fitting[0]
        served = ", ".join(" to ".join(languages(engine)) for engine in fitting or self.engines)
        if fitting:
            raise InputError(f"choose with source_lang and target_lang among: {served}")
        asked = f"{source_lang or 'any language'} to {target_lang or 'any language'}"
        raise InputError(f"no model translates {asked}; this server has: {served}")

    def forget(self, kind: Kind, workspace: str, ids: Sequence[str]) -> int:
        """Forget records of any language pair, even of one that is no longer served."""
        batches = (ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH))
        count = sum(self.store.delete_all(kind, workspace, batch) for batch in batches)
        for engine in self.engines:
            engine.catch_up(workspace)
        return count


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
