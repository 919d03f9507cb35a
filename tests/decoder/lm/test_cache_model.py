from itertools import product
from random import Random

import pytest

from redraft.native._native import CacheModel

END = 0
WORDS = [1, 2, 3, 4]
HISTORIES = [list(words) for size in range(4) for words in product(WORDS, repeat=size)]


def random_sentences(rng, count):
    return [rng.choices(WORDS, k=rng.randrange(7)) for _ in range(count)]


def distributions(model):
    return [[model.probability(before, word) for word in [END, *WORDS]] for before in HISTORIES]


def test_an_unseen_word_gets_nothing():
    assert CacheModel().probability([], 1) == 0
    assert CacheModel([[1, 2]]).probability([1], 3) == 0


def test_each_longer_match_raises_the_probability():
    model = CacheModel([[1, 2, 3, 4]])
    befores = [9, 9, 9], [9, 9, 3], [9, 2, 3], [1, 2, 3]
    unigram, bigram, trigram, fourgram = (model.probability(before, 4) for before in befores)
    assert 0 < unigram < bigram < trigram < fourgram < 1


def test_it_knows_how_sentences_begin_and_end():
    model = CacheModel([[1, 2]])
    assert model.probability([], 1) > model.probability([], 2)
    assert model.probability([1, 2], END) > model.probability([1], END)


@pytest.mark.parametrize(("count", "least"), [(3, 0), (5000, 0.98)])
def test_probabilities_sum_to_at_most_one_and_nearly_so_with_much_text(count, least):
    totals = list(map(sum, distributions(CacheModel(random_sentences(Random(0), count)))))
    assert least < min(totals) <= max(totals) <= 1 + 1e-5


@pytest.mark.parametrize("kept", [0, 1, 30, 59])
def test_removing_undoes_adding_in_any_order(kept):
    rng = Random(kept)
    sentences = random_sentences(rng, 60)
    model = CacheModel(rng.sample(sentences, 60))
    for sentence in sentences[kept:]:
        model.remove(sentence)
    assert distributions(model) == distributions(CacheModel(sentences[:kept]))


@pytest.mark.parametrize("seed", range(5))
def test_a_snapshot_stays_as_it_was_while_the_model_changes(seed):
    rng = Random(seed)
    sentences = random_sentences(rng, 200)
    model, snapshots = CacheModel(sentences), []
    for _ in range(60):
        if rng.random() < 0.4:
            snapshots.append((model.snapshot(), distributions(CacheModel(sentences))))
        elif snapshots:
            snapshot, then = snapshots.pop(rng.randrange(len(snapshots)))
            assert distributions(snapshot) == then
            del snapshot
        model.remove(sentences.pop(rng.randrange(len(sentences))))
        sentences += random_sentences(rng, 1)
        model.add(sentences[-1])
    assert distributions(model) == distributions(CacheModel(sentences))
