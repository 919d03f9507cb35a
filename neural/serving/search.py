"""Beam search that can be steered at each step, and that checks guesses in the same pass.

A guess is a run of tokens that may come next (Leviathan et al. 2023). Where it is right, the
search finds its next steps already in the tree. Where it is wrong, only a little time is lost.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from redraft.neural.serving.checkpoint import Floats
from redraft.neural.serving.network import Ints
from redraft.neural.serving.tree import Prediction, Tokens, Tree

# Longer sources are translated in parts: models skip clauses well before their 512 positions.
LONGEST_SOURCE = 160
_ALIKE = 3  # Tokens.


def length_limit(source: Sequence[int]) -> int:
    """The length beyond which a model is taken to be repeating itself."""
    return 3 * len(source) + 16


class Steering:
    """Leaves the model to itself. Subclasses have it write otherwise, or sooner."""

    def choices(self, node: Tokens, prediction: Prediction) -> tuple[Ints, Floats]:
        """The tokens that may follow a node, and the score of each."""
        return prediction.likeliest

    def guess(self, node: Tokens) -> Tokens:
        """A run of tokens that may well follow a node."""
        return ()

    def is_decided(self, node: Tokens) -> bool:
        """Whether a node that leads the beam may go on alone."""
        return False

    def ending(self, node: Tokens) -> Tokens:
        """The whole rest of a translation, if that is known without the model."""
        return ()


class _Hypothesis(NamedTuple):
    score: float
    tokens: Tokens


@dataclass(frozen=True, slots=True)
class Beam:
    width: int = 1  # The most hypotheses that are kept. One is greedy search.
    margin: float = np.inf  # In nats. One that is further behind the best is dropped.

    def search(
        self, tree: Tree, steering: Steering, end: int, limit: int, prefix: Tokens = ()
    ) -> Tokens:
        """The best translation that starts with `prefix`. It lacks `end` if it ran past `limit`.

        A hypothesis that ends takes its place in the beam with it.
        """
        live, done = [_Hypothesis(0, prefix)], list[_Hypothesis]()
        while live:
            if any(node not in tree for _, node in live):
                tree.expand(_wanted([node for _, node in live], steering, end, limit))
            extended = sorted(self._extend(live, tree, steering), reverse=True)
            kept, live = _recombined(extended)[: self.width - len(done)], []
            if kept and steering.is_decided(kept[0].tokens):
                del kept[1:]
            for score, node in kept:
                if score < kept[0].score - self.margin:
                    break
                if node[-1] == end or len(node) >= limit:
                    done.append(_Hypothesis(score, node))
                elif node is kept[0].tokens and (ending := steering.ending(node)):
                    return node + ending
                else:
                    live.append(_Hypothesis(score, node))
            # One that is far behind a finished translation cannot make that up.
            live = [h for h in live if all(h.score > score - self.margin for score, _ in done)]

        def quality(hypothesis: _Hypothesis) -> tuple[bool, float]:
            score, tokens = hypothesis
            return tokens[-1] == end, score / (len(tokens) - len(prefix))

        return max(done, key=quality).tokens if done else prefix

    def _extend(
        self, live: Sequence[_Hypothesis], tree: Tree, steering: Steering
    ) -> Iterator[_Hypothesis]:
        for score, node in live:
            tokens, scores = steering.choices(node, tree[node])
            for n in np.argsort(-scores, kind="stable")[: self.width]:
                yield _Hypothesis(score + float(scores[n]), (*node, int(tokens[n])))


def _recombined(ranked: Sequence[_Hypothesis]) -> list[_Hypothesis]:
    """Hypotheses that end alike go on alike, so only the better one is worth its place."""
    best = {each.tokens[-_ALIKE:]: each for each in reversed(ranked)}
    return sorted(best.values(), reverse=True)


def _wanted(nodes: Sequence[Tokens], steering: Steering, end: int, limit: int) -> Iterator[Tokens]:
    """The live nodes, and what may follow a lone one. Several are seldom all guessed right."""
    yield from nodes
    [node, *rivals] = nodes
    if not rivals:
        guess = steering.guess(node)[: limit - len(node)]
        for n, _ in enumerate(takewhile(lambda token: token != end, guess), 1):
            yield node + guess[:n]
