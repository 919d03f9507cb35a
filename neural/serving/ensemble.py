"""One model, or a weighted mixture of models that share their subwords."""

from collections.abc import Sequence
from functools import lru_cache

from redraft.neural.serving.network import Attended
from redraft.neural.serving.pipeline import Pipeline
from redraft.neural.serving.search import Beam, Steering, length_limit
from redraft.neural.serving.subwords import Subwords
from redraft.neural.serving.tree import Member, Tokens, Tree

# A sentence is drafted, then scored and completed. Its encoding takes about a megabyte.
_SOURCES_IN_MEMORY = 8


class Ensemble:
    """Thread-safe."""

    def __init__(self, subwords: Subwords, *members: Member) -> None:
        self.subwords = subwords
        self._members = [member for member in members if member.weight > 0]
        self._encoded = lru_cache(_SOURCES_IN_MEMORY)(self._encode)

    def tree(self, source: Sequence[int], workspace: str = "", *, labelled: bool = False) -> Tree:
        """A new tree for a source's translations. See `Subwords.labelled`."""
        source, label = self.subwords.labelled(source) if labelled else (source, ())
        encoded = self._encoded(tuple(source), workspace)
        return Tree(self._members, encoded, self.subwords.start + label)

    def unguided(self, beam: Beam) -> Pipeline:
        def generate(source: list[int]) -> Tokens:
            tree = self.tree(source)
            return beam.search(tree, Steering(), self.subwords.end, length_limit(source))

        return Pipeline(self.subwords, generate)

    def _encode(self, source: Tokens, workspace: str) -> list[Attended]:
        """The workspace is only part of the cache's key, so that none learns what another asked."""
        return [member.network.encode(source) for member in self._members]
