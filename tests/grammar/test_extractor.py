import math
from random import Random

import pytest

from redraft.grammar.features import COUNT_FEATURES
from redraft.native._native import LookupTable
from tests import oracle
from tests.grammar import slow
from tests.grammar.corpora import Corpora, monotone

SHARED_FEATURES = (*COUNT_FEATURES[:5], "MaxLexEgivenF", "MaxLexFgivenE")


def table_of(rules, names=SHARED_FEATURES, scope=""):
    return {
        (*rule, name): float(features.get(scope + name, 0))
        for rule, features in rules.items()
        for name in names
    }


def assert_same(ours, theirs):
    assert ours.keys() == theirs.keys()
    assert not [key for key in ours if abs(ours[key] - theirs[key]) > 1e-4]


@pytest.mark.parametrize(
    ("seed", "count", "lengths", "words"),
    [*((seed, 20, (1, 8), "abcd") for seed in range(6)), (6, 2, (18, 18), "abcdefghijk")],
)
def test_rules_and_features_are_those_of_the_definition(seed, count, lengths, words):
    rng = Random(seed)
    pairs = [slow.random_pair(rng, lengths, words) for _ in range(count)]
    sentence = max((source for source, _, _ in pairs), key=len)
    defined = slow.extract(pairs)
    with_room = {side for side in {side for side, _ in defined} if oracle.sites_of(side, sentence)}
    expected = {rule: features for rule, features in defined.items() if rule[0] in with_room}

    assert len(expected) > 20
    assert_same(table_of(Corpora(pairs).rules(sentence)), table_of(expected))


@pytest.mark.parametrize("seed", range(25))
def test_bitext_plus_postedits_gives_the_counts_of_one_merged_bitext(seed):
    rng = Random(seed)
    pairs = [slow.random_pair(rng, (1, 10)) for _ in range(30)]
    split, sentence = rng.randrange(30), rng.choices("abcd", k=7)

    online = Corpora(pairs[:split], pairs[split:]).rules(sentence)

    assert_same(table_of(online), table_of(Corpora(pairs).rules(sentence)))
    supported = {rule for rule, features in online.items() if "PostEditSupport" in features}
    assert supported == Corpora(pairs[split:]).rules(sentence).keys()


@pytest.mark.parametrize(("n", "scope"), [(0, "Document."), (1, "Translator."), (2, "Domain.")])
def test_a_scopes_features_are_those_of_its_own_postedits_alone(n, scope):
    rng = Random(n)
    pairs = [(slow.random_pair(rng), rng.choices([0, 1], k=3)) for _ in range(40)]
    corpora = Corpora(slow.random_pair(rng) for _ in range(20))
    for sequence, (pair, scopes) in enumerate(pairs):
        corpora.add(sequence, pair, scopes)
    sentence = list("abcdba")

    rules = corpora.rules(sentence, scopes=(1, 1, 1))

    in_scope = {rule: values for rule, values in rules.items() if scope + "Count" in values}
    alone = Corpora([], [pair for pair, scopes in pairs if scopes[n]]).rules(sentence)
    assert_same(table_of(in_scope, COUNT_FEATURES, scope), table_of(alone, COUNT_FEATURES))


def test_every_site_of_a_source_side_is_found():
    corpora = Corpora([monotone("a b c d", "A B C D")])
    sentence = list("ab" * 8 + "cd")
    grammar, _ = corpora.extract(sentence)
    sides = {side for side, _ in corpora.rules(sentence)}
    expected = sorted(site for side in sides for site in oracle.sites_of(side, sentence))

    assert sorted(map(grammar.site, range(len(expected)))) == expected
    with pytest.raises(IndexError):
        grammar.site(len(expected))


def test_caches_never_change_a_result():
    rng = Random(0)
    pairs = [slow.random_pair(rng) for _ in range(150)]
    warm, postedits, saved = Corpora(pairs), [], 0
    for sequence in range(12):
        sentence = rng.choices("abcd", k=5)
        limits = {"sample_size": rng.choice([0, 20, 60]), "rule_limit": rng.choice([0, 3])}
        cold = Corpora(pairs, postedits)
        saved += cold.extract(sentence, **limits)[1].occurrences
        saved -= warm.extract(sentence, **limits)[1].occurrences

        assert warm.rules(sentence, **limits) == Corpora(pairs, postedits).rules(sentence, **limits)
        postedits.append(slow.random_pair(rng))
        warm.add(sequence, postedits[-1])
    assert saved > 0


def test_the_sample_is_spread_over_the_whole_bitext():
    pairs = [monotone("a b", "A B")] * 300 + [monotone("a c", "Z C")] * 100
    rules = Corpora(pairs).rules(["a"], sample_size=20)
    assert rules["a", "A"]["SampleCount"] == pytest.approx(math.log10(21))
    assert rules["a", "A"]["Count"] == pytest.approx(math.log10(16))
    assert rules["a", "Z"]["Count"] == pytest.approx(math.log10(6))


def test_pruning_keeps_the_commonest_rules_and_all_that_a_postedit_supports():
    counts = {"A": 5, "B": 4, "C": 3, "D": 2}
    pairs = [monotone("a", target) for target, count in counts.items() for _ in range(count)]
    corpora = Corpora(pairs, [monotone("a", "D")])
    pruned, whole = corpora.rules(["a"], rule_limit=2), corpora.rules(["a"])
    assert pruned == {("a", target): whole["a", target] for target in "ABD"}


def test_pruning_drops_a_rule_far_rarer_than_its_best_rival():
    corpora = Corpora([monotone("a", "A")] * 200 + [monotone("a", "B")] * 50 + [monotone("a", "C")])
    assert corpora.rules(["a"], rule_limit=9).keys() == {("a", "A"), ("a", "B")}


@pytest.mark.parametrize("seed", range(3))
def test_pruning_changes_no_feature_and_leaves_two_gaps_only_around_a_phrase(seed):
    rng = Random(seed)
    pairs = [slow.random_pair(rng, (4, 10)) for _ in range(80)]
    corpora, sentence = Corpora(pairs[:70], pairs[70:]), pairs[-1][0] + list("abc")

    pruned, whole = corpora.rules(sentence, rule_limit=4), corpora.rules(sentence)

    def has_kept_shape(source):
        return "[X,2]" not in source or (source.startswith("[X,1]") and source.endswith("[X,2]"))

    assert pruned.items() < whole.items()
    assert {source for source, _ in pruned} == {s for s, _ in whole if has_kept_shape(s)}
    supported = {rule for rule in whole if "PostEditSupport" in whole[rule]}
    assert {rule for rule in supported if has_kept_shape(rule[0])} <= pruned.keys()


def test_a_rule_neither_drops_nor_invents_a_class_token():
    drops = ["a", "#", "b"], ["A", "B"], [(0, 0), (2, 1)]
    invents = ["c", "d"], ["C", "#", "D"], [(0, 0), (1, 2)]
    rules = Corpora([drops, invents, monotone("b #", "B #")]).rules(["a", "#", "b", "#", "c", "d"])
    assert ("b #", "B #") in rules
    assert all(source.count("#") == target.count("#") for source, target in rules)


def test_rules_that_copy_class_tokens_in_different_orders_stay_apart():
    swapped = ["#", "a", "#"], ["#", "A", "#"], [(0, 2), (1, 1), (2, 0)]
    grammar, _ = Corpora([monotone("# a #", "# A #"), swapped]).extract(["#", "a", "#"])
    [rules] = [rules for site, rules in grammar.sides() if site == ((0, 3), [])]
    assert sorted(sorted(links) for _, links, _, _ in rules) == [
        [(0, 0), (1, 1), (2, 2)],
        [(0, 2), (1, 1), (2, 0)],
    ]


def test_unlinked_words_and_inversions_are_counted():
    pair = ["a", "of", "b"], ["B", "der", "die", "A"], [(0, 3), (2, 0)]
    inverted = ["c", "x", "d"], ["D", "X", "C"], [(0, 2), (1, 1), (2, 0)]
    rules = Corpora([pair, inverted]).rules(["a", "of", "b", "x", "d"])
    whole = rules["a of b", "B der die A"]
    assert (whole["Deletions"], whole["Insertions"], whole["Arity0"]) == (1, 2, 1)
    assert rules["[X,1] x [X,2]", "[X,2] X [X,1]"]["Inversion"] == 1


def test_a_rule_names_its_newest_postedits_once_each():
    corpora = Corpora([], [monotone("a a", "A A")] * 5)
    [(_, [(_, _, _, postedits)])] = corpora.extract(["a"])[0].sides()
    assert postedits == [4, 3, 2]


def test_the_census_counts_all_rules_the_new_and_the_supported():
    corpora = Corpora([monotone("a", t) for t in "ABC"], [monotone("a", t) for t in "CD"])
    assert corpora.extract(["a"])[0].census() == [4, 1, 2]


def test_a_draft_gives_rules_but_is_no_postedit():
    corpora, draft = Corpora([monotone("a", "A")]), LookupTable()
    draft.add(0, *corpora.encode(monotone("a b", "Z B")), (0, 0, 0))
    rules = corpora.rules(["a", "b"], draft=draft)
    assert rules["a b", "Z B"]["Draft.Support"] == 2
    assert "Draft.Support" not in rules["a", "A"]
    assert not any("PostEditSupport" in name for features in rules.values() for name in features)


@pytest.mark.parametrize("seed", range(10))
def test_counting_the_bitext_ahead_changes_no_rule(seed):
    rng = Random(seed)
    pairs = [slow.random_pair(rng, (1, 10)) for _ in range(60)]
    sentence, other = rng.choices("abcd", k=7), rng.choices("abcd", k=7)
    limits = {"sample_size": rng.choice([0, 4]), "rule_limit": rng.choice([0, 3])}
    unprepared, *prepared = (
        Corpora(pairs[:40], pairs[40:]).rules(sentence, prepared=words, **limits)
        for words in ([], sentence, other)
    )
    assert prepared == [unprepared] * 2 != [{}] * 2


def test_without_inner_gaps_the_other_rules_stay_as_they_are():
    rng = Random(0)
    pairs = [slow.random_pair(rng, (4, 10)) for _ in range(80)]
    corpora, sentence = Corpora(pairs[:70], pairs[70:]), pairs[-1][0]

    def has_inner_gap(source):
        return any(symbol.startswith("[X") for symbol in source.split()[1:-1])

    whole = corpora.rules(sentence)
    kept = {rule: features for rule, features in whole.items() if not has_inner_gap(rule[0])}
    assert len(kept) < len(whole)
    assert corpora.rules(sentence, inner_gaps=False) == kept
