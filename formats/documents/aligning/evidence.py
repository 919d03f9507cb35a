"""How likely some sentences are to translate others, as a logarithm of the odds against chance.

Lengths count as in Gale and Church (1993). So do words that both documents have, such as names and
numbers, and on a second pass the words that the first pass often found together (Moore, 2002).
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from math import log, log1p
from typing import NamedTuple

import regex

from redraft.formats.documents.core.tagging import TAG
from redraft.formats.documents.segment import Segment

_WORD = regex.compile(r"\p{N}+|[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{M}]+|[?!:(%]")
_STEM = 5  # Letters. It lets most cognates and most forms of a word meet.
_VARIANCE = 6.8  # Of a translation's length, per character.
_RECALL = 0.8  # How often a word's usual translation is the one that is used.
_OTHER_PLACE = -2.5  # One starts a paragraph, and the other does not.


class Sentence(NamedTuple):
    words: frozenset[str]
    length: int
    starts_unit: bool


def sentences_of(segments: Sequence[Segment]) -> list[Sentence]:
    """A segment's formatting and its note, such as a cue's times, count as words."""
    sentences, unit = [], ""
    for segment in segments:
        text = TAG.sub("", segment.source)
        words = {word[:_STEM] for word in _WORD.findall(text.casefold())}
        words |= {f"<{mark}>" for mark in (segment.note, *segment.looks.values()) if mark}
        before, unit = unit, segment.id.partition(":")[0]
        sentences.append(Sentence(frozenset(words), len(text), unit != before))
    return sentences


class Evidence:
    def __init__(
        self,
        sources: Sequence[Sentence],
        targets: Sequence[Sentence],
        likely: Sequence[tuple[int, int]] = (),
    ) -> None:
        """`likely` are the indexes of the pairs that an earlier pass has found."""
        self.sources, self.targets = sources, targets
        pairs = [(sources[i], targets[j]) for i, j in likely]
        sides = zip(*pairs, strict=True) if pairs else (sources, targets)
        source_length, target_length = (sum(s.length for s in side) + 50 for side in sides)
        self._ratio = source_length / target_length
        in_sources, in_targets = _counts(sources), _counts(targets)
        lexicon = {word: word for word in in_sources.keys() & in_targets.keys()} | _lexicon(pairs)
        # For each source: what finding each expected word adds, and the score if none is found.
        self._gains: list[dict[str, float]] = []
        self._floors: list[float] = []
        for source in sources:
            gains, floor = {}, 0.0
            for word in sorted(source.words & lexicon.keys()):
                count = in_targets[lexicon[word]]
                recall, chance = (
                    _RECALL * min(1, count / in_sources[word]),
                    count / (len(targets) + 9),
                )
                if recall > 2 * chance and lexicon[word] not in gains:
                    missed = log((1 - recall) / (1 - chance))
                    gains[lexicon[word]] = log(recall / chance) - missed
                    floor += missed
            self._gains.append(gains)
            self._floors.append(floor)

    def score(self, sources: range, targets: range) -> float:
        first = self.targets[targets.start]
        words, target_length = first.words, first.length
        for index in targets[1:]:
            words |= self.targets[index].words
            target_length += self.targets[index].length
        score, source_length = 0.0, 0
        for index in sources:
            gains = self._gains[index]
            found = words.intersection(gains)
            # In more sentences, a word is more likely to turn up by chance.
            score += self._floors[index] + sum(gains[word] for word in found)
            score -= len(found) * log(len(targets))
            source_length += self.sources[index].length
        scaled = target_length * self._ratio
        deviation = (scaled - source_length) ** 2 / (_VARIANCE * (scaled + source_length + 2) / 2)
        score += 1.5 - 3.5 * log1p(deviation / 3)  # Heavier tails than the normal distribution's.
        return score + _OTHER_PLACE * (first.starts_unit != self.sources[sources.start].starts_unit)


def _counts(sentences: Iterable[Sentence]) -> Counter[str]:
    return Counter(word for sentence in sentences for word in sentence.words)


def _lexicon(pairs: Sequence[tuple[Sentence, Sentence]]) -> dict[str, str]:
    """For each source word the target word with the best Dice coefficient, if that is high."""
    pairs = [pair for pair in dict.fromkeys(pairs) if len(pair[0].words) + len(pair[1].words) < 99]
    left, right = _counts(source for source, _ in pairs), _counts(target for _, target in pairs)
    together = Counter(
        words
        for source, target in pairs
        for words in product(
            [word for word in source.words if left[word] > 2],
            [word for word in target.words if right[word] > 2],
        )
    )
    scored = ((2 * n / (left[s] + right[t]), s, t) for (s, t), n in together.items() if n > 2)
    return {source: target for dice, source, target in sorted(scored) if dice > 0.5}
