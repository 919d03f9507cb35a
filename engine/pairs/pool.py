"""The engines that are in memory. Each is loaded at its first use, and leaves when room is short.

Nothing is lost when one leaves: all that it has learned is in the store.
"""

import gc
import logging
from collections import ChainMap, OrderedDict
from threading import Lock
from typing import NamedTuple

from redraft.engine.engine import Engine
from redraft.engine.pairs.loading import Loader, Parts
from redraft.engine.pairs.plan import Languages, Plan, describe
from redraft.store.store import Store

logger = logging.getLogger(__name__)


class Loaded(NamedTuple):
    engine: Engine
    parts: Parts


class Pool:
    """Thread-safe. A pair that is being loaded holds up no other."""

    def __init__(self, store: Store, loader: Loader, budget: float) -> None:
        """`budget` is in bytes. The pair that was loaded last stays, whatever its size."""
        self.store, self._loader, self._budget = store, loader, budget
        self._loaded: OrderedDict[Languages, Loaded] = OrderedDict()  # Least recently used first.
        self._loading: dict[Languages, Lock] = {}
        self._lock = Lock()

    def engine(self, plan: Plan) -> Engine:
        with self._loading.setdefault(plan.languages, Lock()):
            with self._lock:
                if found := self._loaded.get(plan.languages):
                    self._loaded.move_to_end(plan.languages)
                    return found.engine
            return self.add(self._loader.parts(plan))

    def add(self, parts: Parts, engine: Engine | None = None) -> Engine:
        """Takes in parts that are loaded already, and perhaps their engine."""
        engine = engine or self._loader.engine(parts, self.store)
        with self._lock:
            self._loaded[parts.model.languages] = Loaded(engine, parts)
            left = []
            while len(self._loaded) > 1 and self._size() > self._budget:
                left.append(self._loaded.popitem(last=False)[0])
        if left:
            logger.info("Unloaded %s, to keep within the memory budget.", _list(left))
            _collect()
        return engine

    def remove(self, languages: Languages) -> None:
        with self._lock:
            was_loaded = self._loaded.pop(languages, None) is not None
        if was_loaded:
            _collect()

    def loaded(self) -> dict[Languages, Loaded]:
        with self._lock:
            return dict(self._loaded)

    def _size(self) -> int:
        return sum(ChainMap(*(dict(it.parts.sizes) for it in self._loaded.values())).values())


def _list(pairs: list[Languages]) -> str:
    return ", ".join(map(describe, pairs))


def _collect() -> None:
    """An engine's caches refer back to it, and a server freezes what it loaded at its start."""
    gc.unfreeze()
    gc.collect()
