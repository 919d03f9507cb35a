"""A sentence pair as rules are extracted from it: word ids, and the links between them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from redraft.grammar.rules import Link
from redraft.native._native import Lexicon, Vocabulary, force_align
from redraft.text.preparing.pair import Pair
from redraft.text.words.forms import LAST_CLASS

Cosines = NDArray[np.float32]  # A row for each source word, and a column for each target word.

# At this cosine, two words are as likely to be linked as not. Each step above it is worth a nat.
_NEUTRAL, _PER_NAT = 0.35, 0.04


@dataclass(frozen=True, slots=True)
class AlignedPair:
    source: Sequence[int]
    target: Sequence[int]
    links: Sequence[Link]
    confidences: Sequence[float] = ()  # The probability of each link, if the aligner made them.


def align(
    pair: Pair,
    lexicon: Lexicon,
    vocabulary: Vocabulary,
    cosines: Cosines | None = None,
    *,
    is_prefix: bool = False,
) -> AlignedPair:
    """Links the words by the lexicon, and by the `cosines` of their vectors if there are any.

    A target that `is_prefix` may stop short of its source.
    """
    source, target = vocabulary.encode(pair.source), vocabulary.encode(pair.target)
    zones = [(*in_source, *in_target) for in_source, in_target in pair.zones]
    affinities = [] if cosines is None else ((cosines - _NEUTRAL) / _PER_NAT).ravel().tolist()
    found = force_align(
        source, target, lexicon, vocabulary, pair.anchors, LAST_CLASS, zones, affinities, is_prefix
    )
    return AlignedPair(source, target, list(found), list(found.values()))
