from random import Random

import pytest

from redraft.grammar.aligned_pair import AlignedPair
from redraft.grammar.rules import Rule
from redraft.grammar.template import make_template
from redraft.native._native import MAX_ARITY, Grammar
from tests import oracle
from tests.grammar.corpora import Corpora, monotone
from tests.grammar.slow import random_pair


def rule_for(text, source, target, links=None):
    """The template's two sides. Here no word of a sentence comes twice."""
    corpora, forms = Corpora(), text.split()
    pair = monotone(source, target)
    pair = (*pair[:2], oracle.parse_links(links)) if links else pair
    same = {i: forms.index(word) for i, word in enumerate(pair[0]) if word in forms}
    template = make_template(AlignedPair(*corpora.encode(pair)), same, len(forms), last_class=1)
    return template and (
        template.site.source_side(forms),
        Rule(template.target, [], [], []).target_side(corpora.vocabulary),
    )


@pytest.mark.parametrize(
    ("text", "target", "links", "expected"),
    [
        ("a b c", "A B C", None, ("a b c", "A B C")),
        ("a x c", "A B C", None, ("a [X,1] c", "A [X,1] C")),
        ("a c", "A B C", None, ("a c", "A C")),
        ("a b x c", "A B C", None, ("a b [X,1] c", "A B [X,1] C")),
        ("x a b c y", "A B C", None, ("[X,1] a b c [X,2]", "[X,1] A B C [X,2]")),
        ("x b y", "C B A", "0-2 1-1 2-0", ("[X,1] b [X,2]", "[X,2] B [X,1]")),
        # A compound goes as a whole, and an unlinked word stays.
        ("a b x", "A BC", "0-0 1-1 2-1", ("a [X,1]", "A [X,1]")),
        ("a x c", "A B ja C", "0-0 1-1 2-3", ("a [X,1] c", "A [X,1] ja C")),
        ("a b c", "A # B C", "0-0 1-2 2-3", ("a b c", "A B C")),
        ("x y", "A B C", None, None),
    ],
)
def test_only_what_differs_becomes_a_gap(text, target, links, expected):
    assert rule_for(text, "a b c", target, links) == expected


def test_a_class_token_that_the_translation_lost_becomes_a_gap():
    assert rule_for("a # b", "a # b", "A B", "0-0 2-1") == ("a [X,1] b", "A [X,1] B")


def test_too_many_gaps_give_no_rule():
    words = [f"w{n}" for n in range(MAX_ARITY + 2)]
    assert rule_for(" x ".join(words), " ".join(words), " ".join(words)) is None


def test_any_template_is_a_rule_that_the_grammar_accepts():
    rng, corpora, made = Random(0), Corpora(), 0
    for _ in range(500):
        pair, length = AlignedPair(*corpora.encode(random_pair(rng, words="ab#"))), 9
        size = rng.randint(1, len(pair.source))
        ours, theirs = (sorted(rng.sample(range(n), size)) for n in (len(pair.source), length))
        if template := make_template(pair, dict(zip(ours, theirs, strict=True)), length, 1):
            made += 1
            Grammar(length).add([(template.target, template.links, [], [])], [template.site])
            assert len(template.site.terminals()) == template.kept
            assert set(template.site.terminals()) <= set(theirs)
    assert made > 250
