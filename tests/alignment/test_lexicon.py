from itertools import product
from random import Random

import pytest

from tests.grammar.corpora import Corpora
from tests.grammar.slow import NULL, link_counts, random_pair


@pytest.mark.parametrize("in_bitext", [0, 10])
def test_counts_are_the_bitexts_plus_those_added_and_not_removed(in_bitext):
    rng = Random(0)
    pairs = [random_pair(rng, words="abcdefg") for _ in range(30)]
    corpora = Corpora(pairs[:in_bitext], pairs[in_bitext:])
    for n in range(20, 30):
        corpora.remove(n - in_bitext, pairs[n])

    lexicon, expected = corpora.lexicon, link_counts(pairs[:20])
    forms = {form for pair in link_counts(pairs) for form in pair} - {NULL}
    ids = {NULL: 0} | {form: corpora.vocabulary.find(form) for form in forms}
    for f, e in product(ids, repeat=2):
        assert lexicon.count(ids[f], ids[e]) == expected[f, e]
    for form, word in ids.items():
        assert lexicon.source_count(word) == sum(expected[form, e] for e in ids)
        assert lexicon.target_count(word) == sum(expected[f, form] for f in ids)
