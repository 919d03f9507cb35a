import math
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from redraft.grammar.features import FEATURE, FEATURES, features
from redraft.grammar.rules import Rule, Site, gap
from redraft.native._native import CacheModel, Grammar, StaticModel, decode

END = 0
ORDERS = ["Unigrams", "Bigrams", "Trigrams", "Fourgrams"]
UNPRUNED = {"pop_limit": 100_000}


def weights_of(values):
    weights = np.zeros(len(FEATURES), np.float32)
    for index, value in features(values):
        weights[index] = value
    return weights


class Task:
    """A random grammar over words that the static model knows, and two that it does not."""

    def __init__(self, model, seed, length=4):
        rng = Random(seed)
        self.static, self.length = model.language_model, length
        self.new = [len(model.vocabulary), len(model.vocabulary) + 1]
        words = [*map(model.vocabulary.find, ["die", "Tür", "ist", "neu"]), *self.new]
        self.sides = []
        spans = [(begin, end) for end in range(length + 1) for begin in range(max(0, end - 4), end)]
        for begin, end in spans:
            ends = [(begin, begin + 1), (end - 1, end)]
            choices = [[], ends[:1], [(begin + 1, end)], ends][: 2 * (end - begin) - 1]
            site = Site((begin, end), rng.choice(choices))
            rules = []
            for _ in range(2):
                target = rng.choices(words, k=rng.choice([0, 1, 1, 2]))
                target += map(gap, range(len(site.gaps)))
                rng.shuffle(target)
                rules.append(Rule(target, [], features({"Count": rng.uniform(-1, 1)}), []))
            self.sides.append((site, rules))
        self.grammar = Grammar(length)
        for site, rules in self.sides:
            self.grammar.add(rules, [site])

        self.seen = [rng.choices(words, k=6) for _ in range(8)]
        self.cache = CacheModel()
        for sentence in self.seen:
            self.cache.add(sentence)
        self.values = {f"Workspace.{order}": rng.uniform(0, 0.5) for order in ORDERS}
        self.values |= {"Count": 1, "Glue": -0.3, "WordPenalty": -2}
        self.values |= {"LanguageModel": 0.5, "LanguageModelOOV": -0.2}

    def decode(self, more=(), **options):
        weights = weights_of(self.values | dict(more))
        derivations, scored = decode(
            self.grammar, weights, self.static, caches=[self.cache], **options
        )
        return derivations, weights, scored

    def every_translation(self, prefix):
        """The score of each, by trying all derivations."""

        def best(scored):
            return dict(sorted(scored, key=lambda item: item[1]))

        @cache
        def inside(span):
            return best(
                (
                    sum((parts[gap(s)][0] if s < 0 else (s,) for s in rule.target), ()),
                    rule.features[0][1] + sum(score for _, score in parts),
                )
                for site, rules in self.sides
                if site.span == span
                for rule in rules
                for parts in product(*(inside(part).items() for part in site.gaps))
            )

        def up_to(end):
            return best(
                (left + right, one + other + self.values["Glue"] * (split > 0))
                for split in range(end)
                for left, one in (up_to(split).items() if split else [((), 0)])
                for right, other in inside((split, end)).items()
            )

        return {w: score + self._ngram_score(prefix, w) for w, score in up_to(self.length).items()}

    def _ngram_score(self, prefix, words):
        seen = {
            tuple(padded[i : i + n])
            for padded in ([END, *sentence, END] for sentence in self.seen)
            for n in range(1, 5)
            for i in range(len(padded))
        }
        total, text = -self.values["WordPenalty"] * len(words) / math.log(10), (END, *prefix)
        for word in (*words, END):
            total += self.values["LanguageModel"] * self.static.log10_probability(text[1:], word)
            total += self.values["LanguageModelOOV"] * (word in self.new)
            text = (*text, word)
            for n, order in enumerate(ORDERS, 1):
                total += self.values[f"Workspace.{order}"] * (len(text) >= n and text[-n:] in seen)
        return total


@pytest.mark.parametrize("seed", range(12))
def test_the_unpruned_kbest_list_is_that_of_trying_everything(model, seed):
    task = Task(model, seed)
    prefix = task.seen[0][: seed % 4]
    expected = task.every_translation(prefix)

    derivations, _, _ = task.decode(k=10**4, prefix=prefix, **UNPRUNED)

    assert len(derivations) == len(expected) > 10
    assert {tuple(d.words): d.score for d in derivations} == pytest.approx(expected, abs=1e-3)
    scores = [d.score for d in derivations]
    assert scores == pytest.approx(sorted(scores, reverse=True), abs=1e-4)


@pytest.mark.parametrize("seed", range(12))
def test_under_pruning_translations_are_distinct_and_scores_are_features_times_weights(model, seed):
    task = Task(model, seed, length=14)
    derivations, weights, _ = task.decode(
        {"Workspace.LanguageModel": 0.4, "ClassModel": 0.3}, k=40, pop_limit=8, beam=4
    )
    assert len({tuple(d.words) for d in derivations}) == len(derivations) > 10
    assert derivations[0].features[FEATURE["Workspace.LanguageModel"]] > 0
    assert derivations[0].features[FEATURE["ClassModel"]] < 0
    for derivation in derivations:
        assert derivation.score == pytest.approx(derivation.features @ weights, abs=1e-3)


def test_the_rules_of_a_derivation_account_for_each_word_once(model):
    task = Task(model, 0, length=12)
    for derivation in task.decode(k=20)[0]:
        translated, written = [], {}
        for use in derivation.rules:
            translated += Site(*task.grammar.site(use.site)).terminals()
            words = [word for word in task.grammar.rule(use.side, use.index)[0] if word > 0]
            written |= zip(use.target_positions, words, strict=True)
        assert sorted(translated) == list(range(12))
        assert written == dict(enumerate(derivation.words))


def test_the_pop_limit_and_the_beam_save_work(model):
    task = Task(model, 0, length=12)
    wide = task.decode(pop_limit=200)[2]
    assert task.decode(pop_limit=5)[2] < wide / 2
    assert task.decode(pop_limit=200, beam=1)[2] < wide / 2


def translations(*sides, assured=(), **options):
    """Of three words that pass through as 1, 2 and 3, with more rules. Best first."""
    grammar = Grammar(3)
    for i in range(3):
        grammar.add([([i + 1], [(0, 0)], [], [])], [((i, i + 1), [])])
    for side in (*sides, *assured):
        span, gaps, target = side
        grammar.add([(target, [], features({"Count": 1}), [])], [(span, gaps)], side in assured)
    derivations, _ = decode(grammar, weights_of({"Count": 1}), StaticModel(), k=9, **options)
    return [derivation.words for derivation in derivations]


def test_no_rule_crosses_the_edge_of_a_zone():
    crossing, around = ((0, 2), [], [7]), ((0, 3), [], [8])
    assert [7, 3] in translations(crossing, around)
    assert translations(crossing, around, zones=[(1, 3)]) == [[8], [1, 2, 3]]


def test_a_term_comes_out_as_given_in_every_translation():
    term, with_it, without_it = ((0, 2), [], [5, 6]), ((0, 3), [], [9, 5, 6]), ((0, 3), [], [5, 9])
    tearing_it = (1, 3), [], [5, 6]
    found = translations(term, with_it, without_it, tearing_it, terms=[((0, 2), [5, 6])])
    assert sorted(found) == [[5, 6, 3], [9, 5, 6]]


def test_glue_fills_the_gap_of_an_assured_rule_only():
    side = (0, 3), [(0, 2)], [7, gap(0)]
    assert translations(side) == [[1, 2, 3]]
    assert translations(assured=[side]) == [[7, 1, 2], [1, 2, 3]]


def test_links_follow_the_reordering():
    grammar = Grammar(3)
    grammar.add([([5], [(0, 0)], [], [])], [((0, 1), []), ((2, 3), [])])
    grammar.add([([gap(1), 6, 7, gap(0)], [(0, 2)], [], [])], [((0, 3), [(0, 1), (2, 3)])])
    [derivation], _ = decode(grammar, weights_of({}), StaticModel())
    assert sorted(derivation.links) == [(0, 3), (1, 2), (2, 0)]


def test_a_grammar_that_leaves_a_word_out_is_refused():
    with pytest.raises(ValueError, match="does not cover"):
        decode(Grammar(1), weights_of({}), StaticModel())
