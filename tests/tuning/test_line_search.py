import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from redraft.tuning.line_search import upper_envelope
from redraft.tuning.lists import Runs

# Small integers give parallel lines, twins, and many lines through one point.
lines = st.lists(st.tuples(st.integers(-4, 4), st.integers(-9, 9)), min_size=1, max_size=12)


@given(st.lists(lines, min_size=1, max_size=4))
def test_corners_give_the_highest_line_at_every_step(lists):
    runs = Runs(np.array([len(own) for own in lists]))
    heights, slopes = np.concatenate(lists).T.astype(float)
    first, corners = upper_envelope(runs, heights, slopes)
    assert (np.diff(corners.step) >= 0).all()
    for step in np.linspace(-0.9993, 0.9991, 40):
        scores = heights + step * slopes
        passed = corners.step < step
        changes = scores[corners.after[passed]] - scores[corners.before[passed]]
        assert np.isclose(scores[first].sum() + changes.sum(), runs.max(scores).sum())
