import numpy as np
import pytest

from redraft.tuning.pool import Pool


def test_counts_only_new_hypotheses():
    pool = Pool()
    assert pool.add(0, [[1, 2], [1, 2], [3, 4]], [[1], [1], [1]]) == 2
    assert pool.add(0, [[3, 4], [3, 4]], [[1], [2]]) == 1
    (candidates,) = pool
    assert candidates.features.tolist() == [[1, 2], [3, 4], [3, 4]]
    assert candidates.statistics.tolist() == [[1], [1], [2]]


def test_groups_may_reuse_segment_names():
    pool = Pool()
    assert pool.add(0, [[1]], [[1]], "news") == pool.add(0, [[1]], [[1]], "talks") == 1
    assert pool.add(1, [], []) == 0
    assert len(pool) == 2


@pytest.mark.parametrize("features", [[[np.nan]], [[np.inf]], [[1], [2]]])
def test_refuses_a_malformed_list(features):
    pool = Pool()
    with pytest.raises(ValueError):
        pool.add(0, features, [[1]])
    assert not pool
