"""Steers a search towards what the translators wrote before, token by token.

The model goes on from each token that it is steered to, so it inflects the rest to fit.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from redraft.neural.guidance import datastore, pieces
from redraft.neural.guidance.datastore import Datastore, Reading
from redraft.neural.guidance.pieces import Floats, Pieces, Tokens
from redraft.neural.guidance.precedent import Precedent, Precedents
from redraft.neural.guidance.rewards import Rewards
from redraft.neural.serving.ensemble import Ensemble, Rescorer
from redraft.neural.serving.subwords import Subwords
from redraft.neural.training.examples import encode_pair

_LIKELIEST = 10  # Candidates that the model puts forward,
_SUGGESTED = 4  # and those of each kind of evidence.
_READINGS_IN_MEMORY = 2048  # About a kilobyte a token.

FEATURES = (
    *("LogProb", "Behind", "Entropy", "End", "WordStart", "Repeats", "RepeatsBigram"),
    *(f"{corpus}.{name}" for corpus in ("PostEdits", "Bitext") for name in pieces.FEATURES),
    *(f"Neighbours.{name}" for name in datastore.FEATURES),
)


class Guide:
    """The evidence on one sentence."""

    def __init__(self, vocabulary: Subwords, store: Datastore, *corpora: Pieces) -> None:
        self._vocabulary, self._store, self._corpora = vocabulary, store, corpora

    def candidates(
        self, history: Sequence[int], log_probs: Tensor, state: Tensor
    ) -> tuple[Tokens, Floats]:
        """The tokens that might come next, and a row of features for each."""
        likeliest, neighbours = log_probs.topk(_LIKELIEST), self._store.neighbours(state)
        corpora = [(corpus, corpus.contexts(history)) for corpus in self._corpora]
        suggested = [corpus.suggestions(contexts, _SUGGESTED) for corpus, contexts in corpora]
        suggested.append(self._store.suggestions(neighbours, _SUGGESTED))
        tokens = np.unique(np.concatenate([likeliest.indices.numpy(), *suggested]))

        best, scores = likeliest.values.numpy(), log_probs.numpy()[tokens].clip(min=-30)
        repeats = tokens[:, None] == history
        columns = [
            scores / 5,
            (scores - best[0]).clip(min=-3) / 3,
            np.full(len(tokens), -np.exp(best) @ best),
            tokens == self._vocabulary.end,
            [self._vocabulary.starts_word(token) for token in tokens.tolist()],
            repeats.sum(1).clip(max=3),
            (repeats[:, 1:] & np.equal(history[:-1], history[-1:])).any(1),
            *(corpus.features(history, contexts, tokens) for corpus, contexts in corpora),
            self._store.features(neighbours, tokens),
        ]
        return tokens, np.column_stack(columns).astype(np.float32)

    def rescorer(self, rewards: Rewards) -> Rescorer:
        def rescore(history: Sequence[int], log_probs: Tensor, state: Tensor) -> Tensor:
            tokens, features = self.candidates(history, log_probs, state)
            earned = rewards(torch.from_numpy(features))
            return log_probs.index_add(0, torch.from_numpy(tokens), earned - earned.min())

        return rescore


class Reader:
    """Has a model read the precedents of a sentence. Thread-safe."""

    def __init__(self, vocabulary: Subwords, ensemble: Ensemble) -> None:
        self._vocabulary, self.ensemble = vocabulary, ensemble
        self._reading = lru_cache(_READINGS_IN_MEMORY)(self._read)

    def guide(self, precedents: Precedents, workspace: str) -> Guide | None:
        """None if the model can read none of the post-edits."""
        read = [
            (precedent, reading)
            for precedent in precedents.postedits
            if (reading := self._reading(precedent.source, precedent.target, workspace))
        ]
        if not read:
            return None
        return Guide(
            self._vocabulary,
            Datastore([reading for _, reading in read], [p.recency for p, _ in read]),
            Pieces([(reading.written.tolist(), p.similarity) for p, reading in read]),
            self._pieces(precedents.bitext),
        )

    def _read(self, source: str, target: str, workspace: str) -> Reading | None:
        """The workspace is in the cache's key, lest a quick answer tell what another holds."""
        if not (example := encode_pair(source, target, self._vocabulary)):
            return None
        return Reading.of(example[1], *self.ensemble.force(*example))

    def _pieces(self, precedents: Sequence[Precedent]) -> Pieces:
        examples = [(encode_pair(p.source, p.target, self._vocabulary), p) for p in precedents]
        return Pieces([(example[1], p.similarity) for example, p in examples if example])
