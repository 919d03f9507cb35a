import numpy as np
import pytest
from scipy.stats import ttest_rel

from redraft.tuning.bootstrap import paired_bootstrap
from redraft.tuning.metrics import Ter


def system(edits):
    return np.column_stack([np.full((len(edits), 2), 100), edits])


def test_agrees_with_the_t_test_where_the_score_is_a_mean():
    rng = np.random.default_rng(0)
    baseline = rng.normal(50, 10, 400)
    noise = rng.normal(0, 1, 400)
    other = baseline + noise - noise.mean() + 0.08
    systems = [system(baseline), system(other), system(baseline), system(baseline - 5)]
    first, close, same, better = paired_bootstrap(Ter(), systems, samples=2000)

    assert first.score == pytest.approx(-baseline.mean())
    assert first.margin == pytest.approx(1.96 * baseline.std() / 20, rel=0.08)
    assert first.p_value is None
    assert close.p_value == pytest.approx(ttest_rel(baseline, other).pvalue, abs=0.025)
    assert same.p_value == 1
    assert better.p_value == 1 / 2001
