"""From a pair's forms to its word ids and links."""

from redraft.engine.model import LAST_CLASS
from redraft.grammar.template import AlignedPair
from redraft.native._native import Lexicon, Vocabulary, force_align
from redraft.text.pair import Pair


def align(
    pair: Pair, lexicon: Lexicon, vocabulary: Vocabulary, *, is_prefix: bool = False
) -> AlignedPair:
    source, target = vocabulary.encode(pair.source), vocabulary.encode(pair.target)
    zones = [(*in_source, *in_target) for in_source, in_target in pair.zones]
    links = force_align(
        source, target, lexicon, vocabulary, pair.anchors, LAST_CLASS, zones, is_prefix
    )
    return AlignedPair(source, target, links)
