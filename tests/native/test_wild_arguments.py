"""Whatever it is given, the extension module answers or raises. It never crashes.

Arguments are mostly sound, so that a wild one gets past the first check. What is in a model's
arrays is trusted, since their checksums are tested on loading.
"""

import math
from collections import defaultdict
from contextlib import suppress

import numpy as np
import pytest

from redraft.native import _native as native
from redraft.text.words.forms import LAST_CLASS

ROUNDS = 300
FEATURES = len(native.FEATURE_NAMES)
INTEGERS = [0, -1, -2, -3, 1, 255, 2**15 - 1, -(2**15), 2**16, 2**31 - 1, -(2**31), 2**63, None]
FLOATS = [0.0, -1.0, 1e-45, 9e8, -9e8, 3e38, -3e38, math.inf, -math.inf, math.nan]


class Fuzzer:
    def __init__(self, rng, model):
        self.rng, self.model = rng, model
        self.outcomes = defaultdict(set)
        self.vocabulary = native.Vocabulary(model.vocabulary)
        self.vocabulary.encode(["", "\0", "ü" * 999, "😆", "new", "words"])
        self.lexicon = native.Lexicon(*model.link_counts)
        self.table, self.cache = native.LookupTable(), native.CacheModel()

    def call(self, function, *arguments, **options):
        try:
            result = function(*arguments, **options)
        except (TypeError, ValueError, IndexError):
            self.outcomes[function.__qualname__].add("refused")
            return None
        self.outcomes[function.__qualname__].add("answered")
        return result

    def either(self, sound, wild, share=0.02):
        return self.rng.choice(wild) if self.rng.random() < share else sound

    def below(self, limit):
        return self.either(self.rng.randrange(max(limit, 1)), [limit, *INTEGERS])

    def number(self):
        return self.either(self.rng.gauss(0, 1), FLOATS)

    def some(self, make, most=3):
        return [make() for _ in range(self.rng.randint(0, most))]

    def word(self):
        known = len(self.vocabulary)
        return self.either(self.rng.randrange(known - 12, known), [known, *INTEGERS], 0.01)

    def sentence(self):
        start = self.rng.randrange(len(self.model.arrays["tokens"]))
        seen = [int(t) & 0xFFFFFFFF for t in self.model.arrays["tokens"][start : start + 8]]
        words = [word for word in seen if word] + self.some(self.word, 4)
        return self.either(words, [[], words[:1] * 40, [1] * (2**15 + 1)])

    def pair(self):
        source, target = self.sentence(), self.sentence()
        return source, target, self.links(len(source), len(target), 8)

    def links(self, rows, columns, most=2):
        return self.some(lambda: (self.below(rows), self.below(columns)), most)

    def span(self, length):
        begin = self.rng.randrange(max(length, 1))
        end = self.rng.randint(begin + 1, max(length, 1))
        return self.either(begin, INTEGERS), self.either(end, INTEGERS)

    def scopes(self):
        return [self.below(2) for _ in range(3)]

    def teach(self):
        source, target, links = self.pair()
        self.call(native.pack_pair, source, target, links)
        self.call(self.table.add, self.below(40), source, target, links, self.scopes())
        self.call(self.lexicon.add, source, target, links)
        self.call(self.cache.add, target)

    def teach_in_bulk(self):
        source, target, links = self.pair()
        sides = source, target, [position for link in links for position in link]
        sizes = [self.either(len(side), INTEGERS) for side in sides]
        with suppress(OverflowError, TypeError):  # Of numbers that fit no array.
            pairs = np.int32(source + target), np.int16(sides[2]), np.int32(sizes)
            sequences = self.either([self.below(40)], [[], [1, 2]])
            self.call(native.LookupTable().add_all, sequences, pairs, [self.scopes()])
            self.call(self.lexicon.add_all, pairs)
            self.call(self.cache.add_targets, pairs)
        self.call(native.Vocabulary().pack, [self.either("a", [None, 1, b"a", "\ud800"], 0.3)])

    def forget_what_was_never_taught(self):
        self.call(self.table.remove, self.below(40))
        self.call(self.lexicon.remove, *self.pair())
        self.call(self.cache.remove, self.sentence())

    def look_up(self):
        sentence, word = self.sentence(), self.below(len(self.vocabulary))
        self.call(self.vocabulary.decode, sentence)
        self.call(self.lexicon.count, word, self.word())
        self.call(self.model.bitext.run, sentence[: self.rng.randrange(4)])
        starts = self.either(self.model.arrays["pair_starts"], [np.uint32([]), np.uint32([9])], 0.1)
        self.call(self.model.bitext.similar, sentence, starts, self.below(9))
        self.call(native.CacheModel, self.some(self.sentence))
        self.call(self.table.similar, sentence, self.below(9))
        self.call(self.table.usages, word, self.scopes(), self.below(9))
        self.call(self.cache.probability, sentence, word)
        self.call(self.model.language_model.log10_probability, sentence, word)

    def align(self):
        source, target = self.sentence()[:60], self.sentence()[:60]
        anchors = self.links(len(source), len(target))
        zones = self.some(lambda: (*self.span(len(source)), *self.span(len(target))))
        count = self.either(len(source) * len(target), [0, 1], 0.3)
        hints = anchors, self.below(LAST_CLASS), zones, [self.number() for _ in range(count)]
        self.call(native.force_align, source, target, self.lexicon, self.vocabulary, *hints)

    def extract(self, sentence):
        limits = {limit: self.below(20) for limit in ("sample_size", "rule_limit", "last_class")}
        if not (sample := self.call(native.BitextSample, self.model.bitext, **limits)):
            return None
        self.call(sample.prepare, self.either(sentence, [self.sentence()], 0.3))
        extracted = self.call(
            native.extract_grammar,
            *(sentence, sample, self.table, self.lexicon),
            scopes=self.scopes(),
            draft=self.either(None, [self.table], 0.3),
            lookup_limit=self.below(20),
        )
        return extracted and extracted[0]

    def feature(self):
        return self.below(FEATURES), self.number()

    def add_rule(self, grammar, length):
        cuts = sorted(self.rng.choices(range(length + 1), k=self.rng.choice([2, 4, 6, 8])))
        begin, *inner, end = (self.either(cut, INTEGERS) for cut in cuts)
        span, gaps = (begin, end), list(zip(inner[::2], inner[1::2], strict=True))
        target = self.some(self.word) + [-1 - k for k in range(len(gaps))]
        self.rng.shuffle(target)
        rule = target, self.links(1, len(target), 1), self.some(self.feature), []
        self.call(grammar.add, [rule], [(span, gaps)], self.rng.random() < 0.5)

    def translate(self):
        sentence = self.sentence()
        grammar = self.extract(sentence) or self.call(native.Grammar, self.below(9))
        if not grammar:
            return
        length = min(len(sentence), 40)
        for i in range(length):
            self.call(grammar.add, [([1], [(0, 0)], [], [])], [((i, i + 1), [])])
        for _ in range(4):
            self.add_rule(grammar, length)
        self.call(grammar.rule, self.below(length), self.below(2))
        self.call(grammar.site, self.below(2 * length))
        assert grammar.census()[0] == sum(len(rules) for _, rules in grammar.sides())
        weights = np.float32([self.rng.gauss(0, 1) for _ in range(FEATURES)])
        weights[self.rng.randrange(FEATURES)] = self.number()
        unfit = [weights[:9], weights[::2], np.zeros_like(weights)]
        decoded = self.call(
            native.decode,
            *(grammar, self.either(weights, unfit, 0.1)),
            self.either(self.model.language_model, [native.StaticModel()], 0.2),
            caches=self.some(lambda: self.rng.choice([None, self.cache]), 6),
            k=self.either(self.rng.randint(1, 30), [0, -1, 500]),
            pop_limit=self.either(self.rng.randint(1, 20), [0, -1, 500]),
            beam=self.either(5.0, FLOATS, 0.1),
            zones=self.some(lambda: self.span(length), 1),
            terms=self.some(lambda: (self.span(length), self.some(self.word)), 1),
            prefix=self.some(self.word),
        )
        for derivation in decoded[0] if decoded else ():
            assert all(0 <= j < len(derivation.words) for _, j in derivation.links)


@pytest.mark.parametrize("unbalanced", [False, True])
def test_functions_answer_or_raise(rng, model, unbalanced):
    fuzzer = Fuzzer(rng, model)
    for _ in range(ROUNDS):
        fuzzer.teach()
        fuzzer.teach_in_bulk()
        fuzzer.look_up()
        fuzzer.align()
        fuzzer.translate()
        if unbalanced:
            fuzzer.forget_what_was_never_taught()
    # Were a signature to change, all calls would be refused and nothing would be tested.
    assert not [name for name, seen in fuzzer.outcomes.items() if "answered" not in seen]
    assert {"refused"} < fuzzer.outcomes["decode"] & fuzzer.outcomes["extract_grammar"]


@pytest.mark.parametrize(
    "spoil",
    [lambda a: a[:0], lambda a: a[::2], lambda a: a.astype(float), lambda a: a[None], list],
)
def test_arrays_that_do_not_fit_are_refused(model, spoil):
    with pytest.raises((TypeError, ValueError)):
        native.Bitext(spoil(model.arrays["tokens"]), model.arrays["suffixes"])
    for name in ("row_starts", "targets", "counts", "source_marginals"):
        with pytest.raises((TypeError, ValueError)):
            native.Lexicon(*model.link_counts._replace(**{name: spoil(model.arrays[name])}))
