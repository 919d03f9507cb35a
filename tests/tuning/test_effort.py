import random

import numpy as np
import pytest

from redraft.text.errors import InputError
from redraft.tuning.effort_fit import Observation, fit_effort
from redraft.tuning.metrics import Effort, named
from redraft.tuning.metrics.effort import WORK, count_work

COSTS = {"word": 0.5, "substitution": 4, "insertion": 1, "deletion": 0.5, "character_typed": 0.5}
TRUTH = Effort("seconds", COSTS)


def edit(rng, damage):
    def word():
        return "".join(rng.choices("abcdefghijklmnop", k=rng.randint(2, 9)))

    target = [word() for _ in range(rng.randint(4, 25))]
    odds = [1, *(damage * rng.random() for _ in range(3))]
    mt = [rng.choices([right, word(), "", f"{right} {word()}"], odds)[0] for right in target]
    return " ".join(filter(None, mt)), " ".join(target)


def timed(rng, count, damage=0.4, pace=1.0, translator=""):
    pairs = [edit(rng, damage) for _ in range(count)]
    return [
        Observation(
            *pair, pace * TRUTH.statistics(*pair)[2] * rng.lognormvariate(0, 0.2), translator
        )
        for pair in pairs
    ]


def log_errors(metric):
    pairs = [edit(random.Random(seed), seed / 200) for seed in range(100)]
    return np.log([metric.statistics(*pair)[2] / TRUTH.statistics(*pair)[2] for pair in pairs])


@pytest.mark.parametrize(
    ("mt", "target", "edits"),
    [
        ("Ein Haus.", "Ein Haus.", {"word": 3}),
        ("ein Haus", "Ein Haus!", {"word": 3, "place": 2, "substitution": 1, "insertion": 1,
                                   "character_typed": 2, "character_removed": 1}),
        ("我们好", "我好", {"word": 2, "place": 1, "deletion": 1, "character_removed": 1}),
        ("", "", {}),
    ],
)  # fmt: skip
def test_counts_the_work(mt, target, edits):
    counted = {kind: n for kind, n in zip(WORK, count_work(mt, target), strict=True) if n}
    assert counted == {"segment": 1} | edits


def test_recovers_the_costs_despite_breaks():
    observations = timed(random.Random(0), 400)
    observations[::25] = [seen._replace(amount=3600) for seen in observations[::25]]
    assert np.abs(log_errors(fit_effort(observations, "seconds"))).mean() < 0.08


def test_a_slow_translator_with_bad_drafts_does_not_skew_the_costs():
    rng = random.Random(1)
    observations = timed(rng, 200, 0.1, 0.5, "quick") + timed(rng, 200, 0.6, 2, "slow")
    assert log_errors(fit_effort(observations, "seconds")).std() < 0.08


def test_ratings_are_predicted_on_their_own_scale():
    rng = random.Random(2)
    rated = [Observation(*edit(rng, damage), r) for damage, r in [(0, 1), (0.2, 2), (2, 4)] * 50]
    metric = fit_effort(rated, "rating")
    totals = [sum(metric.statistics(*seen[:2]) for seen in rated[i::3]) for i in range(3)]
    assert -metric.score(np.array(totals)) == pytest.approx([1, 2, 4], abs=0.5)


def test_no_edit_is_free_even_if_the_data_never_shows_it():
    rows = [Observation("a b c", "a b c", 0), Observation("a x c", "a b c", 2)] * 20
    metric = fit_effort(rows, "keystrokes")
    texts = ["a b c", "a b c d", "a b", "c a b", ""]
    best, *others = metric.score(np.array([metric.statistics(text, "a b c") for text in texts]))
    assert best > max(others)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([Observation("a", "b", 1)] * 29, "found 29 .* at least 30"),
        ([Observation("a", "b", 0)] * 30, "0 seconds"),
        ([Observation("a", "a", 1)] * 30, "no edits"),
    ],
)
def test_refuses_data_that_shows_nothing(rows, cause):
    with pytest.raises(InputError, match=cause):
        fit_effort(rows, "seconds")


def test_a_saved_metric_is_an_objective(tmp_path):
    path = tmp_path / "effort.json"
    TRUTH.save(path)
    assert named(str(path)).signature == TRUTH.signature != Effort("seconds", {}).signature


def test_the_first_format_still_opens(tmp_path):
    path = tmp_path / "effort.json"
    costs = '{"word": 1, "substitution": 6}'
    path.write_text(f'{{"redraft_effort": 1, "measure": "seconds", "costs": {costs}}}', "utf-8-sig")
    metric = Effort.load(path)
    assert metric.score(metric.statistics("a x c", "a b c")) == -3


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"redraft_effort": 2, "measure": "seconds", "costs": {}}',
        '{"redraft_effort": 1, "measure": "seconds", "costs": {"word": -1}}',
        '{"redraft_effort": 1, "measure": "seconds", "costs": {"wort": 1}}',
    ],
)
def test_refuses_a_broken_file_in_one_line(text, tmp_path):
    (tmp_path / "effort.json").write_text(text)
    with pytest.raises(InputError, match=r"^.*effort\.json: .*$"):
        Effort.load(tmp_path / "effort.json")
