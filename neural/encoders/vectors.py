"""A vector for each word of a sentence, which lies near that of its translation.

The middle layers of a multilingual encoder have this property (Jalili Sabet et al. 2020).
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from redraft.language.word_caches import word_cache
from redraft.neural.encoders.encoder import LONGEST, Encoder
from redraft.neural.runtime.weights import Floats
from redraft.neural.serving.baseline import Baseline

_LAYERS = 8
_SENTENCES_IN_MEMORY = 256  # About 1.5 kB a word.


class WordVectors:
    """Thread-safe."""

    def __init__(self, baseline: Baseline) -> None:
        self.encoder = Encoder(baseline, _LAYERS)
        self._tokens = word_cache(self.encoder.tokens)
        self._cached = lru_cache(_SENTENCES_IN_MEMORY)(self._read)

    def of(self, words: Sequence[str], workspace: str) -> Floats:
        """A row of length one for each word.

        The workspace is in the key of the cache, lest a quick answer tell what another holds.
        """
        return self._cached(tuple(words), workspace)

    def _read(self, words: tuple[str, ...], workspace: str) -> Floats:
        spelled = [self._tokens(word) or self._tokens("_") for word in words]
        tokens = [token for word in spelled for token in word]
        parts = [tokens[start : start + LONGEST] for start in range(0, len(tokens) or 1, LONGEST)]
        states = np.concatenate([self.encoder.states(part) for part in parts])
        starts = np.cumsum([0, *map(len, spelled)])[:-1]
        sums: Floats = np.add.reduceat(states, starts)
        sums /= np.linalg.norm(sums, axis=1, keepdims=True)
        return sums
