"""One model, or a weighted mixture of models that share their subwords."""

from functools import lru_cache
from typing import NamedTuple

from redraft.native._native import Beam, Decoder, Matrix, Steering, Tree
from redraft.neural.serving.lengths import Tokens, length_limit
from redraft.neural.serving.network import Network
from redraft.neural.serving.pipeline import Pipeline
from redraft.neural.serving.reuse import reused
from redraft.neural.serving.subwords import Subwords

# A sentence is drafted, then completed and learned. Its encoding takes about half a megabyte.
_SOURCES_IN_MEMORY = 8


class Member(NamedTuple):
    """Of an ensemble, in which a token's probability is the weighted mean of the members'."""

    network: Network
    weight: float = 1


class Ensemble:
    """Thread-safe."""

    def __init__(self, subwords: Subwords, *members: Member) -> None:
        self.subwords = subwords
        self._members = [member for member in members if member.weight > 0]
        self._encoded = lru_cache(_SOURCES_IN_MEMORY)(self._encode)

    def tree(self, source: Tokens, workspace: str = "", *, labelled: bool = False) -> Tree:
        """For a source's translations, and for this thread alone. See `Subwords.labelled`."""
        source, label = self.subwords.labelled(source) if labelled else (source, ())
        key, start = (tuple(source), workspace), self.subwords.start + label
        return reused((self, *key, start), lambda: Tree(self._encoded(*key), start))

    def unguided(self, beam: Beam) -> Pipeline:
        def generate(source: list[int]) -> Tokens:
            tree = self.tree(source)
            return beam.search(tree, Steering(), self.subwords.end, length_limit(source))

        return Pipeline(self.subwords, generate)

    def _encode(self, source: Tokens, workspace: str) -> list[tuple[Decoder, Matrix, float]]:
        """The workspace is only part of the cache's key, so that none learns what another asked."""
        return [(it.decoder, it.encode(source), weight) for it, weight in self._members]
