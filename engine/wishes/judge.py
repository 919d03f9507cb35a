"""The models that say which of some wordings reads best."""

import logging
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np
import regex
from rapidfuzz.distance import Postfix, Prefix

from redraft.engine.model.folder import Model
from redraft.engine.wishes.wording import Wording
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.text.preparing.pair import target_forms
from redraft.text.preparing.source import Source
from redraft.text.rendering.markup import paired_tags, without_tags

if TYPE_CHECKING:
    from redraft.neural.encoders.masked import MaskedModel

_LEARNED = 0.003  # The workspace's share. It should speak only where the static model is silent.
_NGRAMS = 0.5  # The weight of the n-gram models beside a neural judge.
_MOST_READ, _HOPELESS = 5, 5  # No option is read that costs so many nats more than another.
# What is read after a change. It ends at a comma, since what follows may agree with the old word.
_NEXT_WORDS = regex.compile(r"[^\s,]*(?:\s*[^\s,]+){0,2},?")
_log = logging.getLogger(__name__)
_BOUNDARY = 0  # The word that ends a sentence.


class Judge(Protocol):
    def score(self, texts: Sequence[str], given: str = "", *, whole: bool = False) -> list[float]:
        """How likely a translation is to start with each text, or to be it, in nats.

        All the texts start with `given`, which is left out of their scores.
        """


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


class Option(NamedTuple):
    """One way to change a translation."""

    changes: Mapping[int, str]  # The new words, by the positions of the old ones.
    cost: float = 0  # How unlikely it is before any model has read it, in nats.


@dataclass
class Judges:
    """The models that are at hand for one sentence. Each is made when it is first needed."""

    source: Source
    ngrams: Callable[[], Judge]
    neural: Callable[[str], Judge] | None  # For the translations of any source, if there is one.
    has_bitext: bool  # Whether the n-gram models have seen enough text to know the grammar.
    masked: "MaskedModel | None" = None  # It judges where there is no neural model.

    def __bool__(self) -> bool:
        return bool(self.neural or self.masked or self.has_bitext)

    def best(self, wording: Wording, options: Iterable[Option]) -> Option | None:
        """None if there are no options. Only the few that cost least are read."""
        ranked: dict[str, Option] = {}
        for option in sorted(options, key=lambda option: option.cost):
            ranked.setdefault(wording.edited(option.changes), option)
        least = min((option.cost for option in ranked.values()), default=0)
        texts = [text for text, it in ranked.items() if it.cost < least + _HOPELESS][:_MOST_READ]
        totals = np.subtract(self.compare(texts), [ranked[text].cost for text in texts])
        return ranked[texts[totals.argmax()]] if texts else None

    def compare(self, texts: Sequence[str], source: str = "") -> list[float]:
        """Scores for texts that differ in a few words. With no model, all are the same.

        They are translations of this sentence, unless another `source` is given.
        """
        if len(texts) < 2 or not self:
            return [0] * len(texts)
        if self.masked and not self.neural:
            return self.masked.compare(texts)
        judges = [(self.neural(source or self.source.text), 1.0)] if self.neural else []
        judges += [(self.ngrams(), _NGRAMS if self.neural else 1)] if self.has_bitext else []
        same = min(Prefix.similarity(texts[0], text) for text in texts)
        ending = min(Postfix.similarity(texts[0], text) for text in texts)
        given, tail = texts[0][:same].rpartition(" ")[0], texts[0][len(texts[0]) - ending :]
        unread = len(_NEXT_WORDS.sub("", tail, count=1))
        starts = [text[: len(text) - unread] for text in texts]
        given = given if len(given) < min(map(len, starts)) else ""
        scores = [judge.score(starts, given, whole=not unread) for judge, _ in judges]
        return list(np.dot([weight for _, weight in judges], scores))
