from functools import partial
from typing import get_args

import numpy as np
import pytest

from redraft.tuning.descent import loss_by_weights
from redraft.tuning.lists import Lists
from redraft.tuning.metrics import Bleu, named
from redraft.tuning.optimizers import Optimizer, optimize
from redraft.tuning.pool import Pool
from redraft.tuning.problem import Problem
from redraft.tuning.risk import expected_loss
from tests.tuning.synthetic import Task

each_optimizer = pytest.mark.parametrize("name", get_args(Optimizer))
BLEU = Bleu()
TASK = Task(width=40, noise=2)
SMALL = TASK.pool(60, 20, seed=3)


def pool_score(pool, metric, weights):
    """The mean over groups of the corpus score of the hypotheses that the weights choose."""
    lists = Lists(pool)
    chosen = lists.statistics[lists.argmax(lists.scores(weights))]
    return float(metric.score(lists.totals(chosen)).mean())


@pytest.fixture(scope="module")
def held_out():
    return TASK.pool(1000, 30, seed=1)


def tune(name, pool, start=TASK.start, metric=BLEU, penalty=1.0, seed=0):
    penalty = np.ones(len(start)) * penalty
    return optimize(name, pool, metric, start, prior=start, penalty=penalty, seed=seed)


@each_optimizer
def test_nears_the_true_weights_on_unseen_lists(name, held_out):
    weights = tune(name, TASK.pool(300, 30, seed=2))
    ideal = max(
        pool_score(held_out, BLEU, np.concatenate([[word_penalty], TASK.truth[1:]]))
        for word_penalty in np.linspace(0, 0.5, 11)
    )
    before, after = (pool_score(held_out, BLEU, w) for w in (TASK.start, weights))
    assert after - before > 0.7 * (ideal - before) > 0

    lists = Lists(held_out)
    length, reference = lists.statistics[lists.argmax(lists.scores(weights)), :2].sum(axis=0)
    assert length / reference == pytest.approx(1, abs=0.015)
    size = np.linalg.norm(weights * TASK.scales) / np.linalg.norm(TASK.start * TASK.scales)
    assert 0.7 < size < 1.4


@each_optimizer
def test_the_penalty_prevents_overfitting(name, held_out):
    task = Task(width=40, noise=6)
    start = np.concatenate([[0.15], task.truth[1:]])
    pool = task.pool(40, 20, seed=4)
    held, loose = (tune(name, pool, start, penalty=penalty) for penalty in (1, 0.001))
    assert pool_score(held_out, BLEU, held) > pool_score(held_out, BLEU, loose)


@each_optimizer
def test_a_seed_fixes_the_result(name):
    assert (tune(name, SMALL, seed=5) == tune(name, SMALL, seed=5)).all()


@each_optimizer
def test_frozen_and_unseen_features_keep_their_start(name):
    start = np.where(TASK.start, TASK.start, 0.01 / TASK.scales)
    penalty = np.ones(TASK.width)
    penalty[[2, 30]] = np.inf
    unseen = Lists(SMALL).covariance()[1] == 0
    assert unseen.any()
    kept = tune(name, SMALL, start, penalty=penalty) == start
    assert (kept == (unseen | np.isinf(penalty))).all()


@each_optimizer
def test_the_units_of_features_and_weights_do_not_matter(name):
    units = 2.0 ** np.random.default_rng(0).integers(-10, 10, TASK.width)
    converted = Pool()
    for segment, own in enumerate(SMALL):
        converted.add(segment, own.features * units, own.statistics, own.group)
    weights = tune(name, converted, 64 * TASK.start / units) * units / 64
    np.testing.assert_allclose(weights * TASK.scales, tune(name, SMALL) * TASK.scales, atol=1e-3)


def two_way_choices(metric, groups):
    """In each list, a positive weight picks the right or the wrong text, as `groups` says."""
    right, wrong = "one two three four five", "one two three six seven"
    pool = Pool()
    for group, choices in enumerate(groups):
        for segment, positive_is_right in enumerate(choices):
            texts = (right, wrong) if positive_is_right else (wrong, right)
            pool.add(segment, [[1], [0]], [metric.statistics(text, right) for text in texts], group)
    return pool


@each_optimizer
@pytest.mark.parametrize("objective", ["bleu", "chrf", "ter"])
def test_starts_from_zero_with_any_metric(name, objective):
    metric = named(objective)
    pool = two_way_choices(metric, [[True] * 30])
    assert tune(name, pool, np.zeros(1), metric)[0] > 0


@each_optimizer
def test_small_groups_count_as_much_as_large_ones(name):
    metric, right = named("ter"), "one two three four five"
    rows = [metric.statistics(text, right) for text in (right, "one two three six seven")]
    rng = np.random.default_rng(0)
    pool = Pool()
    for group, (size, sign) in enumerate([(120, -1), (20, 1), (20, 1), (20, 1)]):
        for segment in range(size):
            pool.add(segment, [[sign, rng.normal()], [0, 0]], rows, group)
    assert tune(name, pool, np.array([0.0, 1.0]), metric, penalty=0.1)[0] > 0


@each_optimizer
def test_a_pool_with_nothing_to_learn_returns_the_start(name):
    row = BLEU.statistics("a b c d", "a b c e")
    single, tied = Pool(), Pool()
    single.add(0, [[1, 2]], [row])
    tied.add(0, [[1, 2], [3, 1]], [row, row])
    for pool in (Pool(), single, tied):
        assert tune(name, pool, np.array([1.0, -2.0])).tolist() == [1, -2]


def test_the_gradient_of_risk_is_its_slope():
    problem = Problem(Lists(SMALL), BLEU, TASK.start, 0.9 * TASK.start, np.ones(TASK.width))
    evaluate = partial(loss_by_weights, problem, partial(expected_loss, problem))
    gradient = evaluate(TASK.start)[1]
    for step in 0.01 * problem.whitening().T[:8]:
        rise = evaluate(TASK.start + step)[0] - evaluate(TASK.start - step)[0]
        assert rise / 2 == pytest.approx(gradient @ step, rel=0.03, abs=5e-4)
