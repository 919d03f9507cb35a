import numpy as np
import pytest
from scipy import optimize

from redraft.tuning.lbfgs import minimize


def test_it_follows_rosenbrocks_valley_to_its_end():
    def valley(point):
        return optimize.rosen(point), optimize.rosen_der(point)

    assert minimize(valley, np.array([-1.2, 1, 0.5, -1])) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_it_fits_a_badly_scaled_regression_as_scipy_does(seed):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(200, 30)) * rng.lognormal(size=30)

    def loss(weights):
        margins = features @ weights + 1
        slopes = -np.exp(-np.logaddexp(0, margins))
        return np.logaddexp(0, -margins).sum() + weights @ weights / 2, slopes @ features + weights

    theirs = optimize.minimize(loss, np.zeros(30), jac=True, method="L-BFGS-B")
    assert loss(minimize(loss, np.zeros(30)))[0] == pytest.approx(theirs.fun, rel=1e-6)


def test_it_stays_where_no_step_helps():
    start = np.array([2.0])
    assert minimize(lambda _: (1.0, np.zeros(1)), start) == start
    assert minimize(lambda at: (1 + abs(at[0] - 2), np.ones(1)), start) == start
