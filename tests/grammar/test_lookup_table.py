import math
from random import Random

import pytest

from tests.grammar.corpora import Corpora, monotone
from tests.grammar.slow import random_pair


@pytest.mark.parametrize("seed", range(10))
def test_results_depend_on_what_it_holds_and_not_on_how_it_got_there(seed):
    rng = Random(seed)
    entries = {n: (random_pair(rng), rng.choices([0, 1], k=3)) for n in range(40)}
    kept = sorted(rng.sample(sorted(entries), 25))
    direct, winding = Corpora(), Corpora()
    for n in kept:
        direct.add(n, *entries[n])
    for n in rng.sample(sorted(entries), 40):
        winding.add(n, *entries[n])
    for n in entries.keys() - kept[5:]:
        winding.remove(n, entries[n][0])
    for n in kept[:5]:
        winding.add(n, *entries[n])

    sentence = rng.choices("abcd", k=6)
    for limit in (0, 3):
        options = {"lookup_limit": limit, "scopes": (1, 0, 1)}
        assert winding.rules(sentence, **options) == direct.rules(sentence, **options)
    one, other = (c.table.similar(c.vocabulary.encode(sentence), 5) for c in (direct, winding))
    assert one == other


def test_the_limit_keeps_the_newest_of_the_workspace_and_of_each_scope():
    corpora = Corpora()
    for n, (target, document) in enumerate(zip("ABCDEFG", [1, 1, 1, 2, 2, 2, 2], strict=True)):
        corpora.add(n, monotone("a", target), (document, 0, 0))

    rules = corpora.rules(["a"], lookup_limit=2, scopes=(1, 0, 0))

    assert {target for _, target in rules} == set("BCFG")
    assert rules["a", "B"]["Document.SampleCount"] == pytest.approx(math.log10(3))
    assert "Document.Count" not in rules["a", "G"]


def test_usages_are_the_linked_words_newest_first():
    split_verb = ["add", "it"], ["füge", "es", "hinzu"], [(0, 0), (0, 2), (1, 1)]
    unlinked = ["add", "it"], ["es"], [(1, 0)]
    joined = ["add", "up"], ["summiere"], [(0, 0), (1, 0)]
    corpora = Corpora([], [joined, split_verb, unlinked])
    decode = corpora.vocabulary.decode
    usages = corpora.table.usages(corpora.vocabulary.find("add"), (0, 0, 0), 0)
    assert [(n, decode(others), decode(targets)) for n, others, targets in usages] == [
        (1, [], ["füge", "hinzu"]),
        (0, ["up"], ["summiere"]),
    ]


def test_similar_ranks_by_shared_words_and_then_by_age():
    sources = ["a b c d", "a b c x", "a b c y", "a b c d e f g h i", "z"]
    corpora = Corpora([], [monotone(source, source) for source in sources])
    assert corpora.table.similar(corpora.vocabulary.encode(list("abcd")), 9) == [0, 2, 1, 3]
