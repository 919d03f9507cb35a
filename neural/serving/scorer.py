"""Scores given wordings of one sentence's translation."""

from collections.abc import Sequence
from functools import cache, partial

from redraft.neural.serving.ensemble import Ensemble
from redraft.neural.serving.lengths import POSITIONS, Tokens
from redraft.neural.serving.masking import Masked
from redraft.neural.serving.subwords import Subwords
from redraft.text.preparing.source import Source
from redraft.text.rendering.markup import paired_tags, without_tags

_LONGEST = POSITIONS - 8  # Tokens. What lies beyond is not read.


class Scorer:
    """Scores are in nats. What wordings have in common is computed once. For one thread."""

    def __init__(self, text: str, ensemble: Ensemble, workspace: str) -> None:
        subwords = ensemble.subwords
        sentence = Masked(text, subwords.source_lang, subwords.knows)
        tags = paired_tags(Source.of(text, subwords.source_lang))
        source = subwords.encode_source(sentence.text)[:_LONGEST]
        self._pieces = subwords.pieces
        self._tree = ensemble.tree(source, workspace)
        # No cache refers to the scorer, so the tree's megabytes go as soon as it does.
        self._encode = cache(partial(_tokens, subwords, sentence, tags))

    def score(self, texts: Sequence[str], given: str = "", *, whole: bool = False) -> list[float]:
        """How likely a translation is to start with each text, or to be it if `whole` is set.

        All the texts start with `given`, which is left out of their scores.
        """
        skip = len(self._encode(given, False))
        rows = [self._encode(text, whole) for text in texts]
        return [sum(scores) for scores in self._tree.score(rows, skip)]

    def by_token(self, text: str) -> list[tuple[str, float]]:
        """Each token of a whole translation, as it is spelled, with its score."""
        row = self._encode(text, True)
        [scores] = self._tree.score([row])
        return [(self._pieces[token], score) for token, score in zip(row, scores, strict=True)]


def _tokens(
    subwords: Subwords, sentence: Masked, tags: Sequence[str], text: str, whole: bool
) -> Tokens:
    text = without_tags(text, tags)  # The start of a text may hold half of a pair.
    masked = sentence.mask_target(text, subwords.target_lang)
    tokens = subwords.encode_target(masked.lower() if sentence.shouts else masked)
    return tuple(tokens if whole else tokens[:-1])[:_LONGEST]
