"""Reads cdec's output in ../shared/oracle, and builds our structures from the same tokens."""

import numpy as np

from redraft.alignment.lexicon import LinkCounter
from redraft.grammar.bitext import BitextBuilder
from redraft.grammar.features import FEATURE, FEATURES
from redraft.grammar.rules import Rule, Site, named
from redraft.native._native import Bitext, Lexicon

OUR_NAME = {
    "EgivenFCoherent": "CoherentP",
    "SampleCountF": "SampleCount",
    "CountEF": "Count",
    "IsSingletonF": "SingletonF",
    "IsSingletonFE": "SingletonFE",
    "IsSupportedOnline": "PostEditSupport",
    "LanguageModel_OOV": "LanguageModelOOV",
}


def lines(path):
    return path.read_text(encoding="utf-8").rstrip("\n").split("\n")


def parse_links(text):
    return [tuple(map(int, link.split("-"))) for link in text.split()]


def parse_features(text):
    pairs = (item.split("=") for item in text.split())
    return {OUR_NAME.get(name, name): float(value) for name, value in pairs}


def read_bitext(folder, vocabulary):
    for line, links in zip(
        lines(folder / "bitext.txt"), lines(folder / "alignments.txt"), strict=True
    ):
        source, target = (vocabulary.encode(side.split()) for side in line.split(" ||| "))
        yield source, target, parse_links(links)


def read_grammar(path):
    """Features by source and target side."""
    fields = (line.split(" ||| ") for line in lines(path))
    return {(source, target): parse_features(features) for _, source, target, features, _ in fields}


def read_weights(folder):
    weights = np.zeros(len(FEATURES), np.float32)
    for name, value in map(str.split, lines(folder / "weights.txt")):
        weights[FEATURE[OUR_NAME.get(name, name)]] = float(value)
    return weights


def index(pairs):
    """The Bitext and Lexicon of (source, target, links) triples."""
    builder, counter = BitextBuilder(), LinkCounter()
    for pair in pairs:
        builder.add(*pair)
        counter.add(*pair)
    arrays = builder.build()
    return Bitext(arrays.tokens, arrays.suffixes), Lexicon(*counter.build())


def rules_of(grammar, forms, vocabulary):
    """An extracted grammar in the shape that read_grammar gives."""
    return {
        (Site(*site).source_side(forms), rule.target_side(vocabulary)): named(rule.features)
        for site, rules in grammar.sides()
        for rule in map(Rule._make, rules)
    }


def sites_of(source_side, forms):
    """Every place where a source side fits a sentence within 15 tokens."""

    def fit(symbols, at, limit):
        if not symbols:
            yield at, []
        elif symbols[0].startswith("[X,"):
            for end in range(at + 1, limit + 1):
                yield from ((e, [(at, end), *gaps]) for e, gaps in fit(symbols[1:], end, limit))
        elif at < limit and forms[at] == symbols[0]:
            yield from fit(symbols[1:], at + 1, limit)

    return [
        Site((begin, end), gaps)
        for begin in range(len(forms))
        for end, gaps in fit(source_side.split(), begin, min(len(forms), begin + 15))
    ]
