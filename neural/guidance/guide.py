"""Steers a search towards what the translators and the grammar would write, token by token.

The model goes on from each token that it is steered to, so it inflects the rest to fit.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np

from redraft.neural.guidance import neighbours, pieces
from redraft.neural.guidance.evidence import Evidence, Phrase, Precedent
from redraft.neural.guidance.neighbours import Datastore, Neighbours
from redraft.neural.guidance.pieces import Corpus, Pieces
from redraft.neural.guidance.reader import Reader
from redraft.neural.guidance.rewards import Choice, Rewards
from redraft.neural.serving.checkpoint import Floats
from redraft.neural.serving.masking import Masked
from redraft.neural.serving.network import Ints
from redraft.neural.serving.search import Steering
from redraft.neural.serving.tree import Prediction, Tokens, Tree

_LIKELIEST = 10  # Candidates that the model puts forward,
_SUGGESTED = 6  # that the texts add,
_NEAREST = 3  # and that the neighbours add.
_BENEFIT = 0.3  # In nats. In doubt the model has its way, since it goes on best from its own words.
_SURE, _FAR = -0.2, 0.5  # A log-probability, and a cosine.
_CORPORA = ("PostEdits", "Bitext", "Grammar", "Usual", "Source")

FEATURES = (
    *("LogProb", "Behind", "Entropy", "End", "EndEarly", "WordStart", "Repeats", "RepeatsBigram"),
    *(f"{corpus}.{name}" for corpus in _CORPORA for name in pieces.FEATURES),
    *(f"Neighbours.{name}" for name in neighbours.FEATURES),
)


class Guide(Steering):
    """For one sentence. Without `rewards` it only guesses, and the model writes what it would."""

    def __init__(
        self,
        sentence: Masked,
        evidence: Evidence,
        reader: Reader,
        rewards: Rewards | None,
        workspace: str,
    ) -> None:
        self._subwords = subwords = reader.ensemble.subwords
        self._read = partial(reader.reading, workspace=workspace)
        self._recent, self._rewards = evidence.recent, rewards
        self._choices: dict[Tokens, tuple[Ints, Floats]] = {}

        def pairs(precedents: Sequence[Precedent]) -> Corpus:
            read = ((reader.example(p.source, p.target, workspace), p) for p in precedents)
            return [(example[1], precedent.similarity) for example, precedent in read if example]

        def words(phrases: Sequence[Phrase]) -> Corpus:
            return [(subwords.encode_target(text)[:-1], weight) for text, weight in phrases]

        grammar = [
            (subwords.encode_target(sentence.mask_target(text, subwords.target_lang)), weight)
            for text, weight in evidence.grammar
        ]
        copied = subwords.encode_target(sentence.text)
        self._source_length = len(copied)
        whole = pairs(evidence.postedits), pairs(evidence.bitext), grammar
        self._pieces = Pieces([*whole, words(evidence.usual), [(copied, 1)]])
        # A word that stands alone follows no context, so it has to be put forward everywhere.
        strongest = sorted(evidence.usual, key=lambda phrase: -phrase.weight)[:_SUGGESTED]
        self._standing = [ids[0] for ids, _ in words(strongest) if ids]

    def choices(self, node: Tokens, prediction: Prediction) -> tuple[Ints, Floats]:
        if not self._rewards:
            return prediction.likeliest
        if node not in self._choices:
            self._choices[node] = self._steered(node, prediction, self._rewards)
        return self._choices[node]

    def guess(self, node: Tokens) -> Tokens:
        """The longer the context that a text shares with the node, the more of it is guessed."""
        return next((run[:context] for run, context in self._pieces.continuations(node, 1)), ())

    def choices_in(self, tree: Tree, reference: Tokens) -> Iterator[Choice]:
        """The steps through a reference at which its token is among the candidates."""
        tree.expand(reference[:n] for n in range(len(reference)))
        for n, token in enumerate(reference):
            node = reference[:n]
            tokens, log_probs, features = self._candidates(
                node, tree[node], self._neighbours(tree[node])
            )
            for right in np.flatnonzero(tokens == token).tolist():
                yield Choice(features, log_probs, right)

    def _steered(
        self, node: Tokens, prediction: Prediction, rewards: Rewards
    ) -> tuple[Ints, Floats]:
        tokens, log_probs = prediction.likeliest
        near = self._neighbours(prediction)
        # At half of all steps the model is sure and no neighbour objects. Guidance seldom would.
        if (
            near
            and log_probs[0] > _SURE
            and (near.tokens[0] == tokens[0] or near.cosines[0] < _FAR)
        ):
            return tokens, log_probs
        tokens, log_probs, features = self._candidates(node, prediction, near)
        scores = log_probs + rewards(features)
        scores[0] += _BENEFIT
        return tokens, scores - np.logaddexp.reduce(scores)

    def _neighbours(self, prediction: Prediction) -> Neighbours | None:
        return self._datastore.neighbours(prediction.states[0]) if self._datastore else None

    @cached_property
    def _datastore(self) -> Datastore | None:
        read = [(self._read(source, target), age) for source, target, age in self._recent]
        if not (readings := [reading for reading, _ in read if reading]):
            return None
        ages = [age for reading, age in read if reading]
        return Datastore(readings, ages, len(self._subwords.pieces))

    def _candidates(
        self, node: Tokens, prediction: Prediction, near: Neighbours | None
    ) -> tuple[Ints, Floats, Floats]:
        """The tokens that might come next, their log-probabilities, and a row of features each."""
        tokens, log_probs = prediction.likeliest
        tokens, log_probs = tokens[:_LIKELIEST], log_probs[:_LIKELIEST]
        best, entropy = log_probs[0], -np.exp(log_probs) @ log_probs
        suggested = [run[0] for run, _ in self._pieces.continuations(node, _SUGGESTED)]
        suggested += near.tokens[:_NEAREST].tolist() if near else []
        if more := sorted({*suggested, *self._standing}.difference(tokens.tolist())):
            tokens = np.append(tokens, more)
            log_probs = np.append(log_probs, prediction.of(np.array(more)))

        repeats, scores = tokens[:, None] == node, log_probs.clip(min=-30)
        counts, ends = repeats.sum(1), tokens == self._subwords.end
        columns = [
            scores / 5,
            (scores - best).clip(min=-3) / 3,
            np.full(len(tokens), entropy),
            ends,
            ends * max(0, 1 - len(node) / self._source_length),
            [self._subwords.starts_word(token) for token in tokens.tolist()],
            counts.clip(max=3),
            (repeats[:, 1:] & np.equal(node[:-1], node[-1:])).any(1),
        ]
        by_corpus = self._pieces.features(node, tokens, counts).reshape(len(tokens), -1)
        if near and self._datastore:
            by_neighbours = self._datastore.features(near, tokens)
        else:
            by_neighbours = np.zeros((len(tokens), len(neighbours.FEATURES)), np.float32)
        own = np.array(columns, np.float32).T
        return tokens, log_probs, np.hstack([own, by_corpus, by_neighbours])
