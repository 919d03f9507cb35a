"""Makes the engine that a plan describes."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakSet

from redraft.engine.engine import Engine
from redraft.engine.model.folder import Model
from redraft.engine.pairs.plan import Plan, describe
from redraft.engine.settings import Settings
from redraft.neural import AUTO, first_available, open_drafter
from redraft.store.store import Store
from redraft.text.errors import InputError
from redraft.text.morphology import morphology

if TYPE_CHECKING:
    from redraft.neural.drafter import NeuralDrafter

logger = logging.getLogger(__name__)

_ENGINE_BYTES = 10 << 20  # What a pair's own tables and caches are taken to cost.


class Parts(NamedTuple):
    """All of an engine that needs no store."""

    model: Model
    drafter: "NeuralDrafter | None"
    sizes: Mapping[object, int]  # In bytes. What several pairs share has the same key in each.
    warning: str = ""  # Why it lacks a neural model that it should have.


class Loader:
    """Thread-safe. Pairs that have the same neural model share one copy of it."""

    def __init__(self, adapted: Path | None = None) -> None:
        """`adapted` is the folder of adapted neural models."""
        self._adapted, self._settings = adapted, Settings()
        self._drafters: dict[str, WeakSet[NeuralDrafter]] = defaultdict(WeakSet)  # By name.
        self._opening: dict[str, Lock] = {}

    def parts(self, plan: Plan) -> Parts:
        """A neural model that cannot be had is done without: the grammar still translates."""
        sizes: dict[object, int] = {plan.languages: _ENGINE_BYTES}
        if isinstance(plan.model, Path):
            model, sizes[plan.model] = Model.load(plan.model), _size(plan.model)
        else:
            model = plan.model or Model.empty(*plan.languages)
        for lang in plan.languages:
            morphology(lang)  # Its first use builds an index, which must not hold up a workspace.
        faults = []
        for choice in plan.neural:
            try:
                drafter = self._drafter(choice, model)
            except InputError as error:
                faults.append(str(error))
            else:
                return Parts(model, drafter, sizes | {drafter.folder: _size(drafter.folder)})
        if not faults:
            return Parts(model, None, sizes)
        logger.warning("The grammar translates %s alone: %s.", describe(plan.languages), faults[0])
        return Parts(model, None, sizes, faults[0])

    def engine(self, parts: Parts, store: Store) -> Engine:
        return Engine(parts.model, store, self._settings, parts.drafter)

    def _drafter(self, choice: str, model: Model) -> "NeuralDrafter":
        name = first_available(*model.languages, say=logger.info) if choice == AUTO else choice
        if name is None:
            raise InputError("the catalogue has no neural model for it that could be fetched")
        with self._opening.setdefault(name, Lock()):
            sibling = next(iter(self._drafters[name]), None)
            drafter = open_drafter(name, *model.languages, self._adapted, model.weights, sibling)
            self._drafters[name].add(drafter)
        return drafter


def _size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())
