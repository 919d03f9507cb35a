"""The models that say which of some wordings reads best."""

import logging
import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Protocol

from redraft.engine.model.folder import Model
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.text.preparing.pair import target_forms
from redraft.text.preparing.source import Source
from redraft.text.rendering.markup import paired_tags, without_tags

_LEARNED = 0.003  # The workspace's share. It should speak only where the static model is silent.
_log = logging.getLogger(__name__)
_BOUNDARY = 0  # The word that ends a sentence.


class Judge(Protocol):
    def score(self, texts: Sequence[str], given: str = "", *, whole: bool = False) -> list[float]:
        """How likely a translation is to start with each text, or to be it, in nats.

        All the texts start with `given`, which is left out of their scores.
        """

    def ceiling(self, text: str, given: str = "") -> float:
        """No less than the text's score, and quick to find."""


class NgramJudge:
    """The static and the workspace's language model, mixed. It does not see the source."""

    def __init__(self, source: Source, model: Model, workspace: Workspace) -> None:
        self._source, self._model, self._tags = source, model, paired_tags(source)
        self._learned = workspace.language_model.snapshot()
        self._vocabulary = Vocabulary(workspace.vocabulary)
        self._words = lru_cache(None)(self._encode)
        self._log_prob = lru_cache(None)(self._ngram)

    def score(self, texts: Sequence[str], given: str = "", *, whole: bool = False) -> list[float]:
        skip = len(self._words(given))
        rows = (self._words(text) + (_BOUNDARY,) * whole for text in texts)
        return [
            sum(self._log_prob(row[max(n - 3, 0) : n + 1]) for n in range(skip, len(row)))
            for row in rows
        ]

    def ceiling(self, text: str, given: str = "") -> float:
        return self.score([text], given)[0]

    def _encode(self, text: str) -> tuple[int, ...]:
        text = without_tags(text, self._tags)  # The start of a text may hold half of a pair.
        forms = target_forms(text, self._source, self._model.target_lang, self._model.truecaser)
        return tuple(self._vocabulary.encode(forms))

    def _ngram(self, words: tuple[int, ...]) -> float:
        *before, word = words
        static = 10 ** self._model.language_model.log10_probability(before, word)
        return math.log(static + _LEARNED * self._learned.probability(before, word) + 1e-12)


class Fallible:
    """A judge that may fail, as a neural model may. It then has no opinion, and the rest go on."""

    def __init__(self, make: Callable[[], Judge]) -> None:
        self._judge = cache(make)

    def score(self, texts: Sequence[str], given: str = "", *, whole: bool = False) -> list[float]:
        try:
            return self._judge().score(texts, given, whole=whole)
        except Exception as error:
            _log.warning("The neural model could not score a text: %s", type(error).__name__)
            return [0] * len(texts)

    def ceiling(self, text: str, given: str = "") -> float:
        try:
            return self._judge().ceiling(text, given)
        except Exception:
            return 0


class Panel:
    """Several judges, whose scores are added with weights."""

    def __init__(self, *members: tuple[Judge, float]) -> None:
        self._members = members

    def score(self, texts: Sequence[str], given: str = "", *, whole: bool = False) -> list[float]:
        each = (
            [weight * score for score in judge.score(texts, given, whole=whole)]
            for judge, weight in self._members
        )
        return [sum(scores) for scores in zip(*each, strict=True)]

    def ceiling(self, text: str, given: str = "") -> float:
        return sum(weight * judge.ceiling(text, given) for judge, weight in self._members)
