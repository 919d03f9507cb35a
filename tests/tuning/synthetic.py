"""k-best lists whose best weights are known."""

import numpy as np

from redraft.tuning.pool import Pool


class Task:
    """Features are correlated, of very different scales, and beyond the first eight rarely fire.

    Feature 0 counts words. A hypothesis's share of matching n-grams rises with its score under
    `truth`, plus noise that hypotheses of a list share as those of a real decoder do.
    """

    def __init__(self, width=20, noise=1.0, seed=0):
        rng = np.random.default_rng(seed)
        self.width, self.noise = width, noise
        self.scales = 10 ** rng.uniform(-2, 2, width)
        self.scales[0] = 1
        self.mixing = rng.normal(size=(4, width)) / 2
        self.firing = np.where(np.arange(width) < 8, 1, 10 ** rng.uniform(-2.3, -0.3, width))
        self.effects = rng.normal(size=width) * np.where(np.arange(width) < 8, 1, 0.4)
        self.effects[0] = 0
        self.effects /= np.sqrt(self.firing @ self.effects**2)
        self.truth = self.effects / self.scales
        dense = np.arange(width) < 8
        self.start = dense * (self.effects + rng.normal(size=width) / 3) / self.scales
        self.start[0] = -0.3

    def pool(self, segments, hypotheses, seed, groups=2):
        rng = np.random.default_rng(seed)
        pool = Pool()
        for segment in range(segments):
            pool.add(segment, *self._list(rng, hypotheses), group=segment % groups)
        return pool

    def _list(self, rng, hypotheses, choices=10):
        options = (
            rng.normal(size=(choices, self.width)) + rng.normal(size=(choices, 4)) @ self.mixing
        )
        options *= rng.random(self.width) < self.firing
        options[:, 0] = rng.integers(-2, 3, choices)
        taken = rng.integers(0, 2, (hypotheses, choices)) - 0.5
        features = taken @ options
        quality = features @ self.effects + self.noise * taken @ rng.normal(size=choices)
        reference = rng.integers(15, 40)
        length = features[:, 0] = np.floor(reference - 0.5 + features[:, 0]).clip(5)
        totals = length[:, None] - np.arange(4)
        precisions = np.array([0.55, 0.3, 0.18, 0.1]) * np.exp(quality / 25)[:, None]
        # Words beyond the usual length match half as often.
        matches = (totals + reference - np.arange(4)) / 2 * precisions
        statistics = np.column_stack([length, np.full(hypotheses, reference), matches, totals])
        return (features + 5) * self.scales, statistics
