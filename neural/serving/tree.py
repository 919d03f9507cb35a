"""The beginnings of translations that a model has read, for one source, as a tree of tokens.

A pass through the decoder is bound by reading the weights, so several tokens cost little more than
one. Each token attends to its ancestors alone, so any mix of them can share a pass: the hypotheses
of a beam, guesses at what will follow, a typed prefix, or rival wordings to be scored.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from redraft.neural.serving.checkpoint import Floats
from redraft.neural.serving.network import Attended, Ints, Likeliest, Network

Tokens = tuple[int, ...]  # The start of a translation, which names a node of the tree.


class Member(NamedTuple):
    """Of an ensemble, in which a token's probability is the weighted mean of the members'."""

    network: Network
    weight: float = 1


class Prediction:
    """What a model or an ensemble expects after one node."""

    def __init__(
        self, members: Sequence[Member], states: Sequence[Floats], rough: Sequence[Likeliest]
    ) -> None:
        self._members, self.states, self._rough = members, states, rough

    @cached_property
    def likeliest(self) -> tuple[Ints, Floats]:
        """Some tokens and their log-probabilities, best first."""
        if len(self._members) == 1:
            tokens, (log_probs, _) = self._rough[0].tokens, self._refined[0]
        else:
            tokens = np.unique([each.tokens for each in self._rough])
            log_probs = self.of(tokens)
        order = np.argsort(-log_probs, kind="stable")
        return tokens[order], log_probs[order]

    def of(self, tokens: Ints) -> Floats:
        """The log-probabilities of any tokens."""
        weighted = (
            network.logits(state, tokens) + (offset + math.log(weight))
            for (network, weight), state, (_, offset) in zip(
                self._members, self.states, self._refined, strict=True
            )
        )
        log_probs: Floats = reduce(np.logaddexp, weighted)
        return log_probs

    @cached_property
    def _refined(self) -> list[tuple[Floats, float]]:
        """For each member: its likeliest tokens' log-probabilities, and these less their logits."""
        refined = []
        for (network, _), state, rough in zip(self._members, self.states, self._rough, strict=True):
            logits = network.logits(state, rough.tokens)
            offset = float(rough.log_mass - np.logaddexp.reduce(logits))
            refined.append((logits + offset, offset))
        return refined


class Tree:
    """For one thread at a time."""

    def __init__(self, members: Sequence[Member], sources: Sequence[Attended], start: Tokens):
        """Each member has encoded the source. `start` is read before a translation's tokens."""
        self._members, self._sources, self._start = members, sources, start
        self._pasts: list[Attended | None] = [None] * len(members)
        self._states: list[list[Floats]] = [[] for _ in members]
        self._lineages: dict[Tokens, list[int]] = {}  # The rows of a node's ancestors, and its own.
        self._positions: list[int] = []
        self._predictions: dict[Tokens, Prediction] = {}
        self.passes = 0

    def __contains__(self, node: Tokens) -> bool:
        return node in self._predictions

    def __getitem__(self, node: Tokens) -> Prediction:
        return self._predictions[node]

    def expand(self, nodes: Iterable[Tokens]) -> None:
        """Predicts what follows each node, in one pass. Their ancestors are only read."""
        if not (new := [node for node in dict.fromkeys(nodes) if node not in self]):
            return
        self._read([self._start + node for node in new])
        rows = [self._lineages[self._start + node][-1] for node in new]
        states = [np.array([own[row] for row in rows]) for own in self._states]
        rough = [m.network.likeliest(own) for m, own in zip(self._members, states, strict=True)]
        for n, node in enumerate(new):
            ranked = [Likeliest(tokens[n], log_mass[n]) for tokens, log_mass in rough]
            self._predictions[node] = Prediction(self._members, [own[n] for own in states], ranked)

    def score(self, translations: Sequence[Tokens], skip: int = 0) -> list[list[float]]:
        """The log-probability of each token of each translation, but for the first `skip`."""
        self.expand(t[:n] for t in translations for n in range(skip, len(t)))
        return [[self.log_prob(t[:n], t[n]) for n in range(skip, len(t))] for t in translations]

    def log_prob(self, node: Tokens, token: int) -> float:
        return float(self[node].of(np.array([token]))[0])

    def prune(self, node: Tokens) -> None:
        """Keeps what leads to a node and what follows it, since each pass copies all the past."""
        trunk = self._start + node
        kept = [path for path in self._lineages if path[: len(trunk)] == trunk[: len(path)]]
        if len(kept) == len(self._lineages):
            return
        rows = [self._lineages[path][-1] for path in kept]
        renumbered = {row: n for n, row in enumerate(rows)}
        self._lineages = {path: [renumbered[row] for row in self._lineages[path]] for path in kept}
        self._positions = [self._positions[row] for row in rows]
        self._states = [[own[row] for row in rows] for own in self._states]
        self._pasts = [past and [each.take(rows, 2) for each in past] for past in self._pasts]
        self._predictions = {
            known: prediction
            for known, prediction in self._predictions.items()
            if self._start + known in self._lineages
        }

    def _read(self, paths: Sequence[Tokens]) -> None:
        new: list[Tokens] = []
        for path in paths:
            known = next((n for n in range(len(path), 0, -1) if path[:n] in self._lineages), 0)
            for n in range(known, len(path)):
                ancestors = self._lineages.get(path[:n], [])
                self._lineages[path[: n + 1]] = [*ancestors, len(self._positions)]
                self._positions.append(n)
                new.append(path[: n + 1])
        if not new:
            return
        self.passes += 1
        visible = np.zeros((len(new), len(self._positions)), bool)
        for row, path in zip(visible, new, strict=True):
            row[self._lineages[path]] = True
        tokens, positions = [path[-1] for path in new], np.array(self._positions)
        for n, (network, _) in enumerate(self._members):
            states, self._pasts[n] = network.decode(
                tokens, positions, visible, self._sources[n], self._pasts[n]
            )
            self._states[n].extend(states)
