"""Has a model read translated pairs. They recur from sentence to sentence, so it remembers them."""

from collections.abc import Iterable
from functools import lru_cache

from redraft.native._native import Reading
from redraft.neural.runtime.sharing import SharedWork
from redraft.neural.serving.ensemble import Ensemble
from redraft.neural.serving.examples import Example, encode_pair

_EXAMPLES_IN_MEMORY = 4096
_READINGS_IN_MEMORY = 768  # About a kilobyte a token.


class Reader:
    """Thread-safe. `example` and `readings` give None for a pair that the model cannot read.

    The workspace is in the key of each cache, lest a quick answer tell what another holds.
    """

    def __init__(self, ensemble: Ensemble) -> None:
        self.ensemble = ensemble
        self.example = lru_cache(_EXAMPLES_IN_MEMORY)(self._encode)
        self._readings = SharedWork(lru_cache(_READINGS_IN_MEMORY)(self._read))

    def readings(self, pairs: Iterable[tuple[str, str]], workspace: str) -> list[Reading | None]:
        """The sentences of a file all ask for the latest post-edits, and share them out."""
        return self._readings.map((*pair, workspace) for pair in pairs)

    def _encode(self, source: str, target: str, workspace: str) -> Example | None:
        return encode_pair(source, target, self.ensemble.subwords)

    def _read(self, key: tuple[str, str, str]) -> Reading | None:
        source, target, workspace = key
        if not (example := self.example(source, target, workspace)):
            return None
        return Reading(example[1], self.ensemble.tree(example[0], workspace))
