"""How a team's post-edits correct the shipped weights."""

import numpy as np
import pytest

from redraft.engine.quality.regression import Feature, Regression
from redraft.memory.lesson import Outcome

NAMES = [f"Feature{n}" for n in range(25)]
REGRESSION = Regression(0, {}, 0.3, {name: Feature(0, 1, 0.02) for name in NAMES})


def packed(values):
    return REGRESSION.pack(dict(zip(NAMES, np.broadcast_to(values, len(NAMES)), strict=True)))


def outcome(values, rate, *, was_corrected=False):
    return Outcome(0.3, False, "", packed(values), rate, bytes(120), bytes(10), b"", was_corrected)


def predict(values, past, corrected=0):
    return REGRESSION.predict(packed(values), REGRESSION.correction(past), corrected)


def test_the_latest_post_edits_count_for_more():
    light, heavy = [outcome(0, 0.1)] * 100, [outcome(0, 0.5)] * 100
    assert predict(0, heavy + light) < 0.2
    assert predict(0, light + heavy) > 0.4


def test_shipped_weights_that_tell_nothing_of_a_team_soon_count_for_little():
    past = [outcome(values, 0.3) for values in np.random.default_rng(0).normal(size=(100, 25))]
    assert predict(0.5, []) == pytest.approx(0.55)
    assert predict(0.5, past) == pytest.approx(0.3, abs=0.08)


def test_the_post_edits_say_what_a_correction_saves_and_a_short_draft_gains_most():
    assert predict(0, [], 1 / 10) == pytest.approx(0.3)
    past = [outcome(0, 0.3), outcome(0, 0.2, was_corrected=True)] * 30
    rates = [predict(0, past, share) for share in (0, 1 / 10, 1 / 5)]
    assert rates == pytest.approx([0.3, 0.2, 0.1], abs=0.02)
