import pytest

from redraft.native._native import BitextSample, LookupTable, Vocabulary, extract_grammar
from tests import oracle


@pytest.fixture(scope="module")
def indexed(shared):
    vocabulary = Vocabulary()
    return vocabulary, *oracle.index(oracle.read_bitext(shared / "oracle", vocabulary))


@pytest.mark.parametrize("n", range(20))
def test_static_rules_and_features_are_cdecs(shared, indexed, n):
    vocabulary, bitext, lexicon = indexed
    forms = oracle.lines(shared / "oracle/sentences.txt")[n].split()
    theirs = oracle.read_grammar(shared / f"oracle/static/grammar.{n}")
    with_room = {side for side in {side for side, _ in theirs} if oracle.sites_of(side, forms)}

    words, sample = vocabulary.encode(forms), BitextSample(bitext)
    grammar, _ = extract_grammar(words, sample, LookupTable(), lexicon)
    ours = oracle.rules_of(grammar, forms, vocabulary)

    assert ours.keys() == {rule for rule in theirs if rule[0] in with_room}
    for rule, features in ours.items():
        compared = {name: features.get(name, 0) for name in theirs[rule]}
        assert compared == pytest.approx(theirs[rule], abs=1e-4), rule
