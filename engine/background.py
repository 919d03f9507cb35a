"""What the static bitext has on one sentence. Gathering it needs no workspace, and so no lock."""

from redraft.engine.model import LAST_CLASS, Model
from redraft.engine.settings import Settings
from redraft.native._native import BitextSample, Vocabulary
from redraft.text.source import Source

_SIMILAR = 30  # Pairs of the bitext, whose n-grams are favoured.


class Background:
    def __init__(self, source: Source, model: Model, settings: Settings) -> None:
        self.source = source
        self.words = Vocabulary(model.vocabulary).encode(source.forms)
        self.similar = model.similar_pairs(self.words, _SIMILAR)
        self.similar_targets = [model.pair_words(n)[1] for n in self.similar]
        self.sample = BitextSample(
            model.bitext,
            sample_size=settings.sample_size,
            rule_limit=settings.rule_limit,
            last_class=LAST_CLASS,
        )
        self.sample.prepare(self.words)
