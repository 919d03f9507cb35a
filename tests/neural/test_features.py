"""The native guide's features, against slow and obvious versions of them."""

import pytest

pytest.importorskip("torch", reason="needs the neural extra")

import math
from itertools import pairwise
from random import Random

import numpy as np

from redraft.native._native import Guide, Reading
from redraft.neural.guidance.features import FEATURES
from redraft.neural.serving.conversion import converted
from redraft.neural.serving.ensemble import Ensemble, Member
from redraft.neural.serving.network import Network
from redraft.neural.serving.subwords import Subwords
from tests.neural.toy import LEGAL, sentences

CORPORA = "PostEdits", "Bitext", "Grammar", "Usual", "Source"


@pytest.fixture(scope="module")
def model(t5):
    return Ensemble(Subwords(t5, "en", "de"), Member(Network(converted(t5))))


def described(guide, tree, history):
    tokens, _, rows = guide.describe(tree, history)
    return {t: dict(zip(FEATURES, row, strict=True)) for t, row in zip(tokens, rows, strict=True)}


def of_corpus(corpus, history, token):
    said, features = ["<s>", *history], {}
    for n in 0, 1, 2, 3, 5:
        following = [
            (text[at], weight)
            for text, weight in corpus
            for at in range(len(text))
            if not n or (n <= len(said) and ["<s>", *text[:at]][-n:] == said[-n:])
        ]
        own = [weight for written, weight in following if written == token]
        total = 0.5 + sum(weight for _, weight in following)
        features[f"Best{n}"] = max(own, default=0)
        features[f"Share{n}"] = sum(own) / total if n else math.log1p(sum(own)) / 2
    known = {pair for text, weight in corpus if weight for pair in pairwise(["<s>", *text])}
    recent = list(pairwise(said[-8:]))
    features["Agreement"] = sum(pair in known for pair in recent) / (1 + len(recent))
    return features | {"Unused": features["Best0"] * (token not in history)}


@pytest.mark.parametrize("seed", range(12))
def test_what_the_texts_and_the_history_say_of_a_token(model, seed):
    rng, words = Random(seed), [5, 6, 7][: 2 + seed % 2]
    corpora = [
        [(rng.choices(words, k=rng.randrange(12)), rng.choice([0, 0.3, 1])) for _ in range(4)]
        for _ in CORPORA
    ]
    history, guide = (
        rng.choices(words, k=seed),
        Guide(model.subwords.spellings, None, corpora, words, [], 9),
    )
    found = described(guide, model.tree([8, 9, 1]), history)
    for token in words:
        expected = {
            f"{name}.{feature}": value
            for name, corpus in zip(CORPORA, corpora, strict=True)
            for feature, value in of_corpus(corpus, history, token).items()
        }
        expected["Repeats"] = min(history.count(token), 3)
        expected["RepeatsBigram"] = float((*history[-1:], token) in pairwise(history))
        assert {name: found[token][name] for name in expected} == pytest.approx(expected, abs=1e-5)


def test_what_the_neighbours_say_of_a_token(model):
    subwords, steps, readings = model.subwords, [], []
    for age, (source, target) in enumerate(sentences(LEGAL, 4)):
        tree, tokens = model.tree(subwords.encode_source(source)), subwords.encode_target(target)
        readings.append((Reading(tokens, tree), age))
        for n, token in enumerate(tokens):
            expected = {t: math.exp(score) for t, score in tree.likeliest(tokens[:n])[:8]}
            steps.append((tree.state(tokens[:n]), token, expected, 1 / (1 + math.log1p(age) / 2)))
    states, written, expected, recency = zip(*steps, strict=True)
    tree, history = (
        model.tree(subwords.encode_source("He sees files.")),
        subwords.encode_target("Er sieht")[:-1],
    )
    spread = np.std(states, axis=0)
    keys = np.array([*states, tree.state(history)]) - np.mean(states, axis=0)
    keys /= spread + 0.1 * spread.mean()
    keys /= np.linalg.norm(keys, axis=1, keepdims=True)
    cosines = keys[:-1] @ keys[-1]
    near = cosines >= np.sort(cosines)[-16]
    kernel = near * np.exp(12 * (cosines - 0.7))

    guide = Guide(subwords.spellings, None, [[]] * len(CORPORA), [], readings, 9)
    found = described(guide, tree, history)
    assert written[cosines.argmax()] in found
    for token, features in found.items():
        was, chances = np.equal(written, token), np.array([it.get(token, 0) for it in expected])
        alike, recent = near * was * cosines.clip(0), np.square(recency)
        right = {
            "Nearest": cosines.max(),
            "Best": alike.max(),
            "Recent": (alike * recency).max(),
            "Vote12": was @ kernel / kernel.sum(),
            "Residual12": (was - chances) @ kernel / (kernel.sum() + 0.3),
            "Ratio12": math.log((was @ kernel + 0.01) / (chances @ kernel + 0.01)) / 3,
            "Excess": math.log((was.sum() + 1) / (chances.sum() + 1)) / 2,
            "RecentExcess": math.log((was @ recent + 0.1) / (chances @ recent + 0.1)) / 2,
        }
        # Four readings count half. The keys are rounded to 8 bits.
        ours = {name: 2 * features[f"Neighbours.{name}"] for name in right}
        assert ours == pytest.approx(right, abs=0.03)
