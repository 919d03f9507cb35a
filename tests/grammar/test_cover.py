import math
from collections import Counter
from random import Random

import pytest

from redraft.native._native import cover


def ngrams(words):
    return {tuple(words[i : i + n]) for n in (1, 2, 3) for i in range(len(words) - n + 1)}


def test_what_is_covered_counts_for_less():
    candidates = [[1, 2, 3], [1, 2, 3], [4, 5, 6], [9]]
    assert cover([1, 2, 3, 4, 5, 6], candidates, [], 9) == [2, 0, 1, 3]
    assert cover([1, 2, 3, 4, 5, 6], candidates, [3, 1], 3) == [3, 1, 2]


@pytest.mark.parametrize("seed", range(20))
def test_each_pick_covers_the_most_that_is_left(seed):
    rng = Random(seed)
    sentence, *candidates = (rng.choices(range(1, 7), k=rng.randrange(12)) for _ in range(15))
    left = {n: ngrams(sentence) & ngrams(each) for n, each in enumerate(candidates)}
    holders = Counter(ngram for each in left.values() for ngram in each)
    worth = {g: math.log(1 + len(left) / count) / len(g) for g, count in holders.items()}

    for picked in cover(sentence, candidates, [], 99):
        gains = {n: sum(worth[ngram] for ngram in each) for n, each in left.items()}
        assert gains[picked] == pytest.approx(max(gains.values()))
        for ngram in left.pop(picked):
            worth[ngram] /= 2
    assert not left


def test_a_first_pick_must_be_a_candidate():
    with pytest.raises(IndexError):
        cover([1], [[1]], [1], 5)
