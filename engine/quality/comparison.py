"""A translation beside its source, word by word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from redraft.engine.aligner import Aligner, Links
from redraft.grammar.aligned_pair import Cosines
from redraft.grammar.rules import Link
from redraft.text.lazy import cached_property
from redraft.text.preparing.source import Source
from redraft.text.tokens.token import Span
from redraft.text.words.forms import CLASS_FORMS, is_content_word, split_form

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Side:
    text: str
    lang: str
    forms: list[str]
    spans: list[Span]  # Of each form in the text.

    @cached_property
    def words(self) -> list[str]:
        """In lower case, and without the marks of their spacing."""
        return [split_form(form)[1].lower().replace("’", "'") for form in self.forms]

    @cached_property
    def is_content(self) -> NDArray[np.bool_]:
        return np.array([is_content_word(word, self.lang) for word in self.words], bool)

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        return np.array([word[:1].isalpha() for word in self.words], bool)

    @cached_property
    def weights(self) -> Floats:
        """How much each token says: a function word half as much as others, and a mark less."""
        is_protected = [form in CLASS_FORMS for form in self.forms]
        return np.where(self.is_content | is_protected, 1, np.where(self.is_word, 0.5, 0.25))


@dataclass(frozen=True)
class Comparison:
    source: Side
    target: Side
    links: Links
    cosines: Cosines | None  # None if there is no encoder.

    @classmethod
    def of(cls, aligner: Aligner, text: str, lang: str) -> Self:
        source, pair, spans = aligner.source, aligner.forms(text), Source.of(text, lang).spans
        if len(spans) != len(pair.target):  # Alone, a text may not show that `&` marks a key.
            spans = [(0, len(text))] * len(pair.target)
        return cls(
            Side(source.text, source.lang, source.forms, source.spans),
            Side(text, lang, pair.target, spans),
            aligner.links(text),
            aligner.cosines(pair),
        )

    @cached_property
    def reversed(self) -> Self:
        """As if the source translated the target."""
        links = Links(*(sorted((j, i) for i, j in each) for each in self.links))
        cosines = None if self.cosines is None else self.cosines.T
        return type(self)(self.target, self.source, links, cosines)

    @cached_property
    def is_sure(self) -> NDArray[np.bool_]:
        """For each source word, whether it has a sure link."""
        return self._has_link(self.links.sure)

    @cached_property
    def is_linked(self) -> NDArray[np.bool_]:
        return self._has_link(self.links.guessed)

    @cached_property
    def partners(self) -> list[int]:
        """For each source word, the target word that most likely translates it."""
        rows, columns = len(self.source.forms), len(self.target.forms)
        if self.cosines is None:
            scores = -abs(np.linspace(0, 1, rows)[:, None] - np.linspace(0, 1, columns))
        else:
            scores = self.cosines.astype(float)
        for i, j in self.links.guessed:
            scores[i, j] += 2
        return list(scores.argmax(1).tolist())

    @cached_property
    def shortfalls(self) -> Floats:
        """For each source word, how much nearer its best target word is to some other one."""
        assert self.cosines is not None
        return np.asarray((self.cosines.max(0) - self.cosines).min(1), float)

    def _has_link(self, links: Sequence[Link]) -> NDArray[np.bool_]:
        has_link = np.zeros(len(self.source.forms), bool)
        has_link[[i for i, _ in links]] = True
        return has_link
