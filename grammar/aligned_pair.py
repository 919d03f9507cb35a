"""A sentence pair as rules are extracted from it: word ids, and the links between them."""

from collections.abc import Sequence
from dataclasses import dataclass

from redraft.grammar.rules import Link
from redraft.native._native import Lexicon, Vocabulary, force_align
from redraft.text.preparing.pair import Pair
from redraft.text.words.forms import LAST_CLASS


@dataclass(frozen=True, slots=True)
class AlignedPair:
    source: Sequence[int]
    target: Sequence[int]
    links: Sequence[Link]


def align(
    pair: Pair, lexicon: Lexicon, vocabulary: Vocabulary, *, is_prefix: bool = False
) -> AlignedPair:
    """Links the words by the lexicon. A target that `is_prefix` may stop short of its source."""
    source, target = vocabulary.encode(pair.source), vocabulary.encode(pair.target)
    zones = [(*in_source, *in_target) for in_source, in_target in pair.zones]
    links = force_align(
        source, target, lexicon, vocabulary, pair.anchors, LAST_CLASS, zones, is_prefix
    )
    return AlignedPair(source, target, links)
