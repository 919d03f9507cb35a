import random
import sys

import numpy as np
import pytest

from redraft.alignment.eflomal import MAX_LENGTH, align_bitext


def test_finds_the_links_of_a_word_for_word_language(monkeypatch):
    monkeypatch.setenv("PATH", "")
    rng = random.Random(0)
    source = [rng.sample(range(30), 5) for _ in range(200)]
    moved = [1, 2, 0, 3, 4]
    target = [np.array([4_000_000_000 + words[i] for i in moved], np.uint32) for words in source]
    shares = []
    found = list(align_bitext(source, target, progress=shares.append))
    expected = sorted((i, j) for j, i in enumerate(moved))
    assert sum(links == expected for links in found) >= 180
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1
    assert "eflomal" not in sys.modules


def test_one_pair():
    (links,) = align_bitext([[1, 2]], [[3, 4, 5]])
    assert all(i < 2 and j < 3 for i, j in links)


def test_pairs_that_cannot_be_aligned_keep_their_place():
    source = [[], [1], [1] * (MAX_LENGTH + 1), [1, 2]]
    target = [[1], [], [1], [1, 2]]
    found = list(align_bitext(source, target))
    assert len(found) == 4
    assert found[:3] == [[], [], []]
    assert list(align_bitext([[]], [[]])) == [[]]
    assert list(align_bitext([], [])) == []


def test_refuses_sides_of_unequal_length():
    with pytest.raises(ValueError, match="2 source sentences but 1"):
        list(align_bitext([[1], [2]], [[1]]))
