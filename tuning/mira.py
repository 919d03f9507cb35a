"""k-best batch MIRA (Cherry and Foster 2012).

A hypothesis is judged against the rest of its group as now translated, where the paper keeps a
decayed pseudo-corpus. So the length ratio that it sees is the real one.
"""

import numpy as np

from redraft.tuning.metric import Floats
from redraft.tuning.problem import Problem

_EPOCHS = 12
_CAP = 0.3  # The paper's C, the longest step, in the whitened space.
_SHARPNESS = 2.0  # What one spread of model score is worth in spreads of gain.


def mira(problem: Problem, start: Floats, rng: np.random.Generator) -> Floats:
    lists = problem.lists
    basis = problem.whitening()
    precondition = basis @ basis.T
    chosen = lists.statistics[lists.argmax(lists.scores(start))]
    totals = lists.totals(chosen)
    weights, averages = start.copy(), []

    for _ in range(_EPOCHS):
        sharpness = _SHARPNESS / problem.spread(weights)
        visited = np.zeros_like(weights)
        for segment in rng.permutation(len(lists)):
            features, group = lists.features[segment], lists.group[segment]
            statistics = lists.statistics[lists.rows[segment]]
            others = totals[group] - chosen[segment]
            gains = problem.metric.score(others + statistics) / (len(totals) * problem.unit)
            scores = sharpness * (features @ weights.astype(np.float32))
            chosen[segment] = statistics[scores.argmax()]
            totals[group] = others + chosen[segment]

            hope, fear = (scores + gains).argmax(), (scores - gains).argmax()
            loss = gains[hope] - gains[fear] - (scores[hope] - scores[fear])
            difference = sharpness * (features[hope] - features[fear])
            direction = precondition @ difference
            if loss > 0 and (curvature := direction @ difference) > 0:
                weights += min(_CAP, loss / curvature) * direction
            # This segment's share of the pull towards the prior.
            pull = problem.ridge * (weights - problem.prior)
            weights = problem.rescale(weights - _CAP / len(lists) * (precondition @ pull))
            visited += weights - start
        averages.append(visited / len(lists))

    # The first epochs are still on their way from the start.
    return np.asarray(start + np.mean(averages[_EPOCHS // 3 :], axis=0))
