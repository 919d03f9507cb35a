"""Has a model read translated pairs. They recur from sentence to sentence, so it remembers them."""

from functools import lru_cache

from redraft.native._native import Reading
from redraft.neural.serving.ensemble import Ensemble
from redraft.neural.serving.examples import Example, encode_pair

_EXAMPLES_IN_MEMORY = 4096
_READINGS_IN_MEMORY = 768  # About a kilobyte a token.


class Reader:
    """Thread-safe. `example` and `reading` give None for a pair that the model cannot read.

    The workspace is in the key of each cache, lest a quick answer tell what another holds.
    """

    def __init__(self, ensemble: Ensemble) -> None:
        self.ensemble = ensemble
        self.example = lru_cache(_EXAMPLES_IN_MEMORY)(self._encode)
        self.reading = lru_cache(_READINGS_IN_MEMORY)(self._read)

    def _encode(self, source: str, target: str, workspace: str) -> Example | None:
        return encode_pair(source, target, self.ensemble.subwords)

    def _read(self, source: str, target: str, workspace: str) -> Reading | None:
        if not (example := self.example(source, target, workspace)):
            return None
        return Reading(example[1], self.ensemble.tree(example[0], workspace))
