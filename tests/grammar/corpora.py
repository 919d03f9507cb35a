"""A bitext and post-edits, given as strings, behind the native extractor."""

from redraft.native._native import BitextSample, LookupTable, Vocabulary, extract_grammar
from tests import oracle

NUMBER = "#"  # The one class token.


def monotone(source, target):
    """A pair that is linked word for word."""
    return source.split(), target.split(), [(i, i) for i in range(len(source.split()))]


class Corpora:
    def __init__(self, bitext=(), postedits=()):
        self.vocabulary = Vocabulary()
        self.vocabulary.encode([NUMBER])
        self.bitext, self.lexicon = oracle.index(map(self.encode, bitext))
        self.table = LookupTable()
        for sequence, pair in enumerate(postedits):
            self.add(sequence, pair)

    def encode(self, pair):
        source, target, links = pair
        return self.vocabulary.encode(source), self.vocabulary.encode(target), links

    def add(self, sequence, pair, scopes=(0, 0, 0)):
        self.table.add(sequence, *self.encode(pair), scopes)
        self.lexicon.add(*self.encode(pair))

    def remove(self, sequence, pair):
        self.table.remove(sequence)
        self.lexicon.remove(*self.encode(pair))

    def extract(
        self, forms, *, sample_size=0, rule_limit=0, inner_gaps=True, prepared=(), **options
    ):
        """The grammar, and the work that it took."""
        words = self.vocabulary.encode(forms)
        limits = {"sample_size": sample_size, "rule_limit": rule_limit}
        sample = BitextSample(self.bitext, last_class=1, inner_gaps=inner_gaps, **limits)
        sample.prepare(self.vocabulary.encode(prepared))
        return extract_grammar(words, sample, self.table, self.lexicon, **options)

    def rules(self, forms, **options):
        """Features by source and target side."""
        return oracle.rules_of(self.extract(forms, **options)[0], forms, self.vocabulary)
