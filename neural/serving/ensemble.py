"""One model, or a weighted mixture of models that share their subwords."""

from typing import NamedTuple

from redraft.native._native import Beam, Steering, Tree
from redraft.neural.serving.lengths import Tokens, length_limit
from redraft.neural.serving.network import Network
from redraft.neural.serving.pipeline import Pipeline
from redraft.neural.serving.reuse import Trees, reused
from redraft.neural.serving.subwords import Subwords

_TREES_IN_MEMORY = 24  # An editor asks for the rows in sight. Each takes a megabyte or two.


class Member(NamedTuple):
    """Of an ensemble, in which a token's probability is the weighted mean of the members'."""

    network: Network
    weight: float = 1


class Ensemble:
    """Thread-safe."""

    def __init__(self, subwords: Subwords, *members: Member) -> None:
        self.subwords = subwords
        self._members = [member for member in members if member.weight > 0]
        self._trees = Trees(_TREES_IN_MEMORY)

    def tree(self, source: Tokens, workspace: str = "", *, labelled: bool = False) -> Tree:
        """For a source's translations. See `Subwords.labelled`.

        The workspace is part of its key, lest a quick answer tell what another has asked.
        """
        source, label = self.subwords.labelled(source) if labelled else (source, ())

        def make() -> Tree:
            members = [(it.decoder, it.encode(source), weight) for it, weight in self._members]
            return Tree(members, self.subwords.start + label)

        return reused(self._trees, (tuple(source), label, workspace), make)

    def unguided(self, beam: Beam) -> Pipeline:
        def generate(source: list[int]) -> Tokens:
            tree = self.tree(source)
            return beam.search(tree, Steering(), self.subwords.end, length_limit(source))

        return Pipeline(self.subwords, generate)
