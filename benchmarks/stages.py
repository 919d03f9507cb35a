"""Where the CPU time of a translation and its post-edit goes, below the HTTP layer."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from redraft.engine import Engine, Model, Store
from redraft.engine.offline.simulation import Row

_STAGES = {
    "redraft.text.source.Source.__init__": "tokenise",
    "redraft.engine.learn.derive.make_pair": "tokenise",
    "redraft.engine.learn.derive.target_forms": "tokenise",
    "redraft.engine.translate.translator.cut": "tokenise",
    "redraft.engine.translate.kbest.render": "tokenise",
    "redraft.engine.translate.sentence.extract_grammar": "grammar",
    "redraft.native._native.BitextSample.prepare": "bitext",
    "redraft.engine.model.folder.Model.similar_pairs": "similar pairs",
    "redraft.engine.translate.search.Search._caches": "search",
    "redraft.engine.translate.search.decode": "search",
    "redraft.engine.learn.derive.align_postedit": "align",
    "redraft.engine.learn.derive.weight_step": "weight step",
    "redraft.store.store.Store.put_postedits": "store",
    "redraft.store.store.Store.changes": "store",
}


class _Clock:
    """Charges CPU time to the innermost stage that is running."""

    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()
        self.grammar: Counter[str] = Counter()  # Its native parts, on the wall clock.
        self._running, self._last = ["other"], time.process_time()

    def lap(self) -> None:
        now = time.process_time()
        self.seconds[self._running[-1]] += now - self._last
        self._last = now

    def timed(self, function: Callable[..., Any], stage: str) -> Callable[..., Any]:
        def run(*arguments: Any, **options: Any) -> Any:
            self.lap()
            self._running.append(stage)
            result = function(*arguments, **options)
            self.lap()
            if self._running.pop() == "grammar":
                for part in ("match", "extract", "score"):
                    self.grammar[part] += getattr(result[1], f"{part}_seconds")
            return result

        return run


def stage_seconds(model: Model, streams: Iterable[list[Row]], folder: Path) -> dict[str, float]:
    """Each stream starts from an empty store in `folder`."""
    engines = [(Engine(model, Store(folder / f"{n}.db")), rows) for n, rows in enumerate(streams)]
    clock = _Clock()
    with ExitStack() as patches:
        for name, stage in _STAGES.items():
            patches.enter_context(patch(name, clock.timed(resolve_name(name), stage)))
        for engine, rows in engines:
            for row in rows:
                mt = engine.translate(row.source, row.context).text
                engine.learn(row.source, row.target, row.context, mt=mt)
    clock.lap()
    scale = (clock.seconds.pop("grammar") + clock.seconds.pop("bitext")) / clock.grammar.total()
    return {part: scale * seconds for part, seconds in clock.grammar.items()} | clock.seconds
