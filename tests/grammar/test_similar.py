from redraft.grammar.bitext import BitextBuilder
from redraft.native._native import Bitext


def similar(pairs, words, limit=5):
    builder = BitextBuilder()
    for source, target in pairs:
        builder.add(source, target, [])
    arrays = builder.build()
    found = Bitext(arrays.tokens, arrays.suffixes).similar(words, arrays.pair_starts, limit)
    return [arrays.pair(n)[1] for n in found]


def test_pairs_that_share_more_come_first():
    pairs = [([1, 9, 9], [11]), ([7, 8, 9], [12]), ([1, 2, 3], [13, 14])]
    assert similar(pairs, [1, 2, 4]) == [[13, 14], [11]]
    assert similar(pairs, [1, 2, 4], limit=1) == [[13, 14]]


def test_a_common_word_or_an_empty_bitext_finds_nothing():
    assert similar([([1], [11])] * 400, [1]) == similar([], [1]) == []
