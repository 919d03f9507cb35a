from dataclasses import replace

import pytest

from redraft.engine import InputError, Settings
from redraft.engine.model.parameters import FIXED, needs_draft
from redraft.engine.offline.simulation import Row, simulate
from redraft.engine.offline.tuning import Tuner, TuningOptions
from redraft.tuning.metrics import Bleu
from tests.engine.editing import client_pairs

# These would rather copy a word than translate it.
POOR = {"LanguageModel": 0.05, "PassThrough": 0.3, "Glue": -0.05, "Corrected": 0.1}
DEV, TEST = ([Row(*pair) for pair in client_pairs(15, seed)] for seed in (1, 2))
QUICK = TuningOptions(passes=2, k=20)


@pytest.fixture(scope="module")
def poor(model):
    return replace(model, weights=POOR)


@pytest.fixture(scope="module")
def tuner(poor):
    return Tuner(poor, [DEV], Bleu(), Settings())


def bleu(model, rows, **settings):
    translations = simulate(model, rows, Settings(**settings)).translations
    return Bleu().score(sum(map(Bleu().statistics, translations, [row.target for row in rows])))


@pytest.mark.parametrize("optimizer", ["risk", "mert", "pro", "mira"])
def test_tuning_improves_text_that_it_has_not_seen(poor, tuner, optimizer):
    tuned = tuner.run(replace(QUICK, optimizer=optimizer))
    assert tuner.score(POOR | tuned.weights) == max(tuned.scores) > tuned.scores[0] + 10
    assert bleu(replace(poor, weights=POOR | tuned.weights), TEST) > bleu(poor, TEST) + 10
    assert not [name for name in tuned.weights if name.startswith(FIXED) or needs_draft(name)]


def test_the_seed_decides_the_result(poor, tuner):
    options = replace(QUICK, optimizer="pro", passes=1)
    first = tuner.run(options)
    assert Tuner(poor, [DEV], Bleu(), Settings()).run(options) == first
    assert tuner.run(replace(options, seed=1)).weights != first.weights


def test_with_drafts_only_their_weights_move_and_scores_are_those_of_a_simulation(poor):
    rows = [replace(row, draft=row.target.replace("Sie", "Ihr")) for row in DEV[:8]]
    # The tuner scores the search's translations, before any wish is granted in them.
    tuned = Tuner(poor, [rows], Bleu(), Settings(corrections=False)).run(QUICK)
    assert tuned.scores[0] == pytest.approx(
        bleu(poor, rows, online_weights=False, corrections=False)
    )
    assert any(tuned.weights.values())
    assert all(map(needs_draft, tuned.weights))


def test_exact_matches_are_left_out(poor):
    once, again = ([DEV[0]] * count for count in (1, 3))
    scores = [Tuner(poor, [rows], Bleu(), Settings()).score(POOR) for rows in (once, again)]
    assert scores[0] == scores[1] < 100


def test_streams_without_a_word_are_refused(model):
    with pytest.raises(InputError, match="no sentence to tune on"):
        Tuner(model, [[Row("…", "…")]], Bleu(), Settings())
