import pytest

from redraft.grammar.rules import Rule, gap
from redraft.native._native import Grammar, Vocabulary
from tests import oracle


@pytest.mark.parametrize(
    ("source", "target", "links", "typed", "covered", "rest"),
    [
        ("the door", "die Tür", "0-0 1-1", "nun", [], "die Tür"),
        ("the door", "die Tür", "0-0 1-1", "die", [0], "Tür"),
        ("the door", "die Tür", "0-0 1-1", "diese", [0], "Tür"),
        ("the door", "die Tür", "0-0 1-1", "das Tor", [0, 1], ""),
        ("click", "klicken Sie", "0-0 0-1", "klicken", [0], "Sie"),
        ("click", "klicken Sie", "0-0 0-1", "drücke", [0], ""),
        ("add X", "füge X hinzu", "0-0 0-2", "füge", [0], "[X,1] hinzu"),
        ("add X", "füge X hinzu", "0-0 0-2", "füge die", [0, 1], "[X,1] hinzu"),
        ("page #", "Seite #", "0-0 1-1", "# Seite", [0, 1], ""),
    ],
)
def test_a_rule_loses_the_words_that_the_prefix_has_dealt_with(
    source, target, links, typed, covered, rest
):
    vocabulary, forms = Vocabulary(), source.split()
    vocabulary.encode(["#"])
    symbols = [gap(0) if word == "X" else vocabulary.encode([word])[0] for word in target.split()]
    gaps = [(i, i + 1) for i, form in enumerate(forms) if form == "X"]
    grammar = Grammar(len(forms))
    grammar.add([(symbols, oracle.parse_links(links), [], [])], [((0, len(forms)), gaps)])

    flags = [i in covered for i in range(len(forms))]
    remainder = grammar.remainder(vocabulary.encode(typed.split()), flags, 1)

    [[rule]] = [rules for _, rules in remainder.sides() if rules]
    assert Rule(*rule).target_side(vocabulary) == rest
    assert grammar.rule(0, 0)[0] == symbols
