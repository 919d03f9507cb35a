"""Aligns a source with its translations, and tells the sure links from the guesses.

The HMMs link nearly every word, if need be by its position alone. That is good enough for the
grammar, which counts over many pairs. But only a sure link teaches a correction or replaces a word.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from redraft.engine.model.folder import Model
from redraft.grammar.aligned_pair import Cosines, align
from redraft.grammar.compounds import compound_links, is_part
from redraft.grammar.rules import Link
from redraft.memory.lock import Locked
from redraft.memory.workspace import Workspace
from redraft.native._native import Vocabulary
from redraft.text.lazy import cached_property
from redraft.text.preparing.pair import Pair, make_pair
from redraft.text.preparing.source import Source
from redraft.text.words.forms import CLASS_FORMS, content_positions, split_form

if TYPE_CHECKING:
    from redraft.neural.encoders.vectors import WordVectors

_TEXTS = 8  # Those of which the forms and the vectors are kept.
_LIKELY = 0.5  # The probability that a sure link needs.
_RELATED = 0.2  # Below this cosine, two words were linked only because the others were taken.
_KNOWN = 0.01  # A translation this probable is no accident.


class Links(NamedTuple):
    sure: Sequence[Link]
    guessed: Sequence[Link]  # All of them, the sure ones included.


class Aligner:
    """For one sentence. The encoder reads while the workspace is not locked."""

    def __init__(
        self,
        source: Source,
        model: Model,
        workspace: Locked[Workspace],
        vectors: "WordVectors | None",
        name: str,
    ) -> None:
        """`name` is that of the workspace."""
        self.source, self._model, self._workspace = source, model, workspace
        # The checks, the corrector and the estimate all ask about the same draft.
        self.forms: Callable[[str], Pair] = lru_cache(_TEXTS)(
            partial(make_pair, source, lang=model.target_lang, truecaser=model.truecaser)
        )
        self._vectors_of = (
            lru_cache(_TEXTS)(partial(vectors.of, workspace=name)) if vectors else None
        )
        self._links: dict[tuple[str, bool], Links] = {}

    def by(self, workspace: Locked[Workspace]) -> Self:
        """One that goes by another workspace's counts, and shares what the encoder has read."""
        other = copy(self)
        other._workspace, other._links = workspace, {}
        return other

    def links(self, text: str, *, by_counts: bool = False) -> Links:
        """With `by_counts`, the encoder has no say."""
        if (key := (text, by_counts)) not in self._links:
            forms = self.forms(text)
            cosines = None if by_counts else self.cosines(forms)
            with self._workspace.reading() as workspace:
                self._links[key] = find_links(forms, self._model.languages, workspace, cosines)
        return self._links[key]

    def cosines(self, forms: Pair) -> Cosines | None:
        """Of the source's words with those of a translation. None if there is no encoder."""
        if not (self._vectors_of and forms.source and forms.target):
            return None
        words = [split_form(form)[1] for form in forms.target]
        for i, j in forms.anchors:
            words[j] = self.source.tokens[i].surface
        return self._read(self.source) @ self._vectors_of(_readable(words)).T

    @cached_property
    def senses(self) -> bytes:
        return self.senses_of(self.source)

    def senses_of(self, source: Source) -> bytes:
        """The signs of each word's vector in turn, as bits. Empty if there is no encoder.

        The share of the bits in which two words differ is about the angle between their vectors
        (Charikar 2002), so a post-edit can keep the senses of its words in 48 bytes each.
        """
        has_words = self._vectors_of and source.tokens
        return np.packbits(self._read(source) > 0, axis=1).tobytes() if has_words else b""

    def _read(self, source: Source) -> Cosines:
        assert self._vectors_of
        return self._vectors_of(_readable([token.surface for token in source.tokens]))


def find_links(
    forms: Pair, languages: tuple[str, str], workspace: Workspace, cosines: Cosines | None = None
) -> Links:
    """A link is sure if it is likely, and the counts or the vectors relate its words."""
    lexicon, vocabulary = workspace.lexicon, Vocabulary(workspace.vocabulary)
    pair = align(forms, lexicon, vocabulary, cosines)
    source_lang, target_lang = languages
    content = content_positions(forms.source, source_lang)
    joined = list(compound_links(pair, forms.target, content, lexicon, vocabulary))
    compounds = {j for _, j in joined}

    def is_backed(i: int, j: int) -> bool:
        least = max(1, _KNOWN * lexicon.source_count(pair.source[i]))
        return (
            (cosines is not None and cosines[i, j] >= _RELATED)
            or forms.source[i] == forms.target[j].casefold()
            or lexicon.count(pair.source[i], pair.target[j]) > least
            or (i in content and is_part(pair.source[i], forms.target[j], lexicon, vocabulary))
        )

    sure = [
        (i, j)
        for (i, j), confidence in zip(pair.links, pair.confidences, strict=True)
        if j in compounds or (confidence >= _LIKELY and is_backed(i, j))
    ]
    sure += joined
    # Where all other content words are surely taken, the last two belong together.
    sources = content.difference(i for i, _ in sure)
    targets = content_positions(forms.target, target_lang).difference(j for _, j in sure)
    if len(sources) == len(targets) == 1 and len(content) > 1:
        sure += [link for link in pair.links if link == (*sources, *targets)]
    return Links(sorted(sure), sorted([*pair.links, *joined]))


def _readable(words: Sequence[str]) -> tuple[str, ...]:
    """A long tag or address would only crowd out the words around it."""
    return tuple("_" if word in CLASS_FORMS or len(word) > 64 else word for word in words)
