"""Makes the engine that a plan describes."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakSet

from redraft.engine.engine import Engine
from redraft.engine.model.folder import Model
from redraft.engine.pairs.plan import Plan, describe
from redraft.engine.settings import Settings
from redraft.language.detection import identifier
from redraft.language.lexicon import lexicon
from redraft.neural import AUTO, first_available, open_drafter
from redraft.neural.encoders.loading import NO_ENCODERS, Encoders, open_encoders
from redraft.neural.llm.settings import LLMSettings
from redraft.store.store import Store
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.neural.drafter import NeuralDrafter
    from redraft.neural.llm.client import LLM

logger = logging.getLogger(__name__)

_ENGINE_BYTES = 10 << 20  # What a pair's own tables and caches are taken to cost.


class Parts(NamedTuple):
    """All of an engine that needs no store."""

    model: Model
    drafter: "NeuralDrafter | None"
    llm: "LLM | None"
    sizes: Mapping[object, int]  # In bytes. What several pairs share has the same key in each.
    warning: str = ""  # Why it lacks a neural model that it should have.
    encoders: Encoders = NO_ENCODERS


class Loader:
    """Thread-safe. Pairs that have the same neural model share one copy of it."""

    def __init__(self, adapted: Path | None = None) -> None:
        """`adapted` is the folder of adapted neural models."""
        self._adapted, self._settings = adapted, Settings()
        self._drafters: dict[str, WeakSet[NeuralDrafter]] = defaultdict(WeakSet)  # By name.
        self._opening: dict[str, Lock] = {}
        self._llms: list[LLM] = []

    def parts(self, plan: Plan) -> Parts:
        """A neural model that cannot be had is done without: the grammar still translates."""
        with ThreadPoolExecutor(1) as thread:
            if plan.neural or plan.llm:  # The language of their first draft will be checked.
                thread.submit(identifier)
            return self._parts(plan)

    def _parts(self, plan: Plan) -> Parts:
        sizes: dict[object, int] = {plan.languages: _ENGINE_BYTES}
        if isinstance(plan.model, Path):
            model, sizes[plan.model] = Model.load(plan.model, copy=True), _size(plan.model)
        else:
            model = plan.model or Model.empty(*plan.languages)
        for lang in plan.languages:
            lexicon(lang)  # Its first use builds an index, which must not hold up a workspace.
        faults, llm = [], self._llm(plan.llm) if plan.llm else None
        for choice in plan.neural:
            try:
                drafter = self._drafter(choice, model)
            except (InputError, OSError) as error:
                faults.append(str(error))
            else:
                sizes[drafter.folder] = _size(drafter.folder)
                encoders = open_encoders(choice, has_drafter=True)
                return Parts(model, drafter, llm, sizes, encoders=encoders)
        # With `auto`, a pair that no model translates still gets an aligner, and a judge.
        encoders = open_encoders(AUTO, has_drafter=False) if AUTO in plan.neural else NO_ENCODERS
        return Parts(model, None, llm, sizes, faults[0] if faults else "", encoders)

    def engine(self, parts: Parts, store: Store) -> Engine:
        if parts.warning:
            pair = describe(parts.model.languages)
            logger.warning("There is no neural model for %s: %s.", pair, parts.warning)
        return Engine(parts.model, store, self._settings, parts.drafter, parts.llm, parts.encoders)

    def _llm(self, settings: LLMSettings) -> "LLM":
        """One for all its pairs, which so learn together that it is away."""
        from redraft.neural.llm.client import LLM  # Its client takes a second to import.

        known = next((llm for llm in self._llms if llm.settings == settings), None)
        if known is None:
            self._llms.append(known := LLM(settings))
        return known

    def _drafter(self, choice: str, model: Model) -> "NeuralDrafter":
        name = first_available(*model.languages, say=logger.info) if choice == AUTO else choice
        if name is None:
            raise InputError("the catalogue has none for it that could be fetched")
        with self._opening.setdefault(name, Lock()):
            sibling = next(iter(self._drafters[name]), None)
            drafter = open_drafter(name, *model.languages, self._adapted, model.weights, sibling)
            self._drafters[name].add(drafter)
        return drafter


def _size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())
