"""The language pairs of a server, and the choice of one for a request."""

import math
from collections.abc import Sequence
from typing import Self

from redraft.engine.engine import Engine
from redraft.engine.pairs.loading import Loader, Parts
from redraft.engine.pairs.plan import Drafters, Languages, Plan, describe
from redraft.engine.pairs.pool import Pool
from redraft.language.names import is_known
from redraft.language.tags import matches, spelled, subtags
from redraft.neural import NONE
from redraft.store.pairs import AddedPairs
from redraft.text.errors import InputError

_MOST_ADDED = 200


class Pairs:
    """Thread-safe."""

    def __init__(self, pool: Pool, plans: Sequence[Plan], drafters: Drafters) -> None:
        """`plans` are the operator's pairs, and `drafters` serve those that managers add."""
        self.added = AddedPairs(pool.store.database)
        self.pool, self._own, self._drafters = pool, plans, drafters

    @classmethod
    def of(cls, engines: Sequence[Engine]) -> Self:
        """Engines that were made elsewhere, on one store. They stay in memory."""
        pool, drafters = Pool(engines[0].store, Loader(), math.inf), Drafters(NONE)
        for engine in engines:
            pool.add(Parts(engine.model, None, engine.llm, {}), engine)
        return cls(pool, [drafters.for_model(engine.model) for engine in engines], drafters)

    def plans(self, workspace: str | None) -> list[Plan]:
        """The operator's, and those that the workspace has added. With None, that any has."""
        return [*self._own, *self._added_plans(workspace)]

    def add(self, workspace: str, languages: Languages) -> Plan:
        """Every replica serves it to that workspace from its next request on."""
        languages = _spelled(languages[0]), _spelled(languages[1])
        if _exactly(self._own, *languages):
            raise InputError(f"this pair is served already, as {describe(languages)}")
        if len(self.added.all(workspace)) >= _MOST_ADDED:
            raise InputError(f"a workspace can add {_MOST_ADDED} pairs: remove one first")
        plan = self._drafters.for_pair(languages)
        self.added.add(workspace, languages)
        return plan

    def remove(self, workspace: str, languages: Languages) -> bool:
        """Returns whether the workspace had added it."""
        was_there = self.added.remove(workspace, languages)
        if all(plan.languages != languages for plan in self.plans(None)):
            self.pool.remove(languages)
        return was_there

    def choose(self, workspace: str, source_lang: str | None, target_lang: str | None) -> Plan:
        """The one pair that fits. `en` fits `en-US`, and a language not named fits any.

        The operator's come first, unless an added pair is named exactly. So adding `fr-CA` beside
        `fr` changes nothing for a client that asks for `fr`, or names no language.
        """
        codes = source_lang, target_lang
        fitting = _fitting(self._own, *codes)
        if not _exactly(fitting, *codes):
            added = _fitting(self._added_plans(workspace), *codes)
            fitting = _exactly(added, *codes) or fitting or added
        if len(fitting) == 1:
            return fitting[0]
        served = ", ".join(describe(plan.languages) for plan in fitting or self.plans(workspace))
        if fitting:
            raise InputError(f"choose with source_lang and target_lang among: {served}")
        asked: Languages = source_lang or "any language", target_lang or "any language"
        raise InputError(f"no model translates {describe(asked)}; this server has: {served}")

    def _added_plans(self, workspace: str | None) -> list[Plan]:
        """The operator may since have named one of them, and then has the say."""
        added = (pair for pair in self.added.all(workspace) if not _exactly(self._own, *pair))
        return [self._drafters.for_pair(pair) for pair in added]


def _spelled(code: str) -> str:
    """`pt-BR` for `PT_br`. A code that names no language is refused, since it is a slip."""
    if not is_known(code):
        raise InputError(f"{code!r} is not a language code: give one such as de or pt-BR")
    return spelled(code)


def _fitting(plans: Sequence[Plan], *codes: str | None) -> Sequence[Plan]:
    wanted = [(side, code) for side, code in enumerate(codes) if code]
    for side, code in wanted:
        plans = [plan for plan in plans if matches(code, plan.languages[side])]
    for side, code in wanted:
        plans = [plan for plan in plans if subtags(code) == subtags(plan.languages[side])] or plans
    return plans


def _exactly(plans: Sequence[Plan], *codes: str | None) -> list[Plan]:
    """Those that have each language as it is named, region and all."""
    wanted = [(side, subtags(code)) for side, code in enumerate(codes) if code]
    return [it for it in plans if all(subtags(it.languages[side]) == tags for side, tags in wanted)]
