"""The language pairs of a server, and the choice of one for a request."""

import math
from collections.abc import Sequence
from typing import Self

from redraft.engine.engine import Engine
from redraft.engine.pairs.loading import Loader, Parts
from redraft.engine.pairs.plan import Drafters, Languages, Plan, describe
from redraft.engine.pairs.pool import Pool
from redraft.formats.languages import matches, subtags
from redraft.neural import NONE
from redraft.text.errors import InputError


class Pairs:
    """Thread-safe."""

    def __init__(self, pool: Pool, plans: Sequence[Plan], drafters: Drafters) -> None:
        """`plans` are the operator's pairs."""
        self.pool, self._own, self._drafters = pool, plans, drafters

    @classmethod
    def of(cls, engines: Sequence[Engine]) -> Self:
        """Engines that were made elsewhere, on one store. They stay in memory."""
        pool, drafters = Pool(engines[0].store, Loader(), math.inf), Drafters(NONE)
        for engine in engines:
            pool.add(Parts(engine.model, None, engine.llm, {}), engine)
        return cls(pool, [drafters.for_model(engine.model) for engine in engines], drafters)

    def plans(self) -> list[Plan]:
        return [*self._own]

    def choose(self, source_lang: str | None, target_lang: str | None) -> Plan:
        """The one pair that fits. `en` fits `en-US`, and a language not named fits any."""
        fitting = _fitting(self._own, source_lang, target_lang)
        if len(fitting) == 1:
            return fitting[0]
        served = ", ".join(describe(plan.languages) for plan in fitting or self.plans())
        if fitting:
            raise InputError(f"choose with source_lang and target_lang among: {served}")
        asked: Languages = source_lang or "any language", target_lang or "any language"
        raise InputError(f"no model translates {describe(asked)}; this server has: {served}")


def _fitting(plans: Sequence[Plan], *codes: str | None) -> Sequence[Plan]:
    wanted = [(side, code) for side, code in enumerate(codes) if code]
    for side, code in wanted:
        plans = [plan for plan in plans if matches(code, plan.languages[side])]
    for side, code in wanted:
        plans = [plan for plan in plans if subtags(code) == subtags(plan.languages[side])] or plans
    return plans
