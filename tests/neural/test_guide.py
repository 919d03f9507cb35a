import pytest

from redraft.tuning.lbfgs import minimize

pytest.importorskip("torch", reason="needs the neural extra")

import numpy as np

from redraft.neural import open_drafter
from redraft.neural.guidance.evidence import Evidence, Precedent
from redraft.neural.guidance.features import FEATURES
from redraft.neural.guidance.rewards import PREFIX, Choice, Rewards
from tests.neural.toy import GENERAL, LEGAL, draft, sentences, unseen

# Under these, the model writes whatever a post-edit has after the same token.
SLAVISH = {f"{PREFIX}PostEdits.Best1": 40}


def postedits(pairs, similarity=0.5):
    return tuple(Precedent(*pair, similarity) for pair in pairs)


def right(drafter, lexicon, precedents):
    """How many of the unseen sentences come out as the lexicon has them."""
    return sum(draft(drafter, s, postedits=precedents) == t for s, t in unseen(lexicon))


def like(source, lexicon):
    """Post-edits that share the sentence's last word."""
    pairs = [pair for pair in sentences(lexicon, 190) if pair[0].endswith(source.split()[-1])]
    return postedits(pairs[:8], 0.45)


def test_tuned_rewards_steer_the_model_to_the_postedits_wording(baseline):
    drafter = open_drafter(baseline.name, "en", "de")
    choices = [
        choice
        for source, target in sentences(LEGAL, 60)
        for choice in drafter.choices_in(source, Evidence(like(source, LEGAL)), target)
    ]
    tuned = open_drafter(
        baseline.name, "en", "de", weights=drafter.rewards.fit([choices], 0.1, minimize)
    )
    guided = sum(draft(tuned, s, postedits=like(s, LEGAL)) == t for s, t in unseen(LEGAL))
    assert guided >= right(drafter, LEGAL, ()) + 5


def test_postedits_that_agree_with_the_model_change_nothing(baseline):
    drafter = open_drafter(baseline.name, "en", "de")
    assert right(drafter, GENERAL, postedits(sentences(GENERAL, 16))) == len(unseen(GENERAL))


@pytest.mark.parametrize(
    "pair",
    [("HE SEES FILES", "ER SIEHT AKTEN"), ("{name}", "{name}"), ("He sees files. " * 200, "Akten")],
)
def test_a_postedit_that_the_model_cannot_read_is_passed_over(t5, pair):
    drafter = open_drafter(t5.name, "en", "de", weights=SLAVISH)
    assert draft(drafter, "He sees files.", postedits=postedits([pair], 0.4)) == "Er sieht Dateien."


def test_a_near_match_is_not_followed_where_its_source_differs(baseline):
    drafter = open_drafter(baseline.name, "en", "de", weights=SLAVISH)
    match = [("He deletes files.", "Er löscht Dateien.")]
    assert draft(drafter, "He saves files.", postedits=postedits(match, 0.4)) == match[0][1]
    assert draft(drafter, "He saves files.", postedits=postedits(match, 0.7)) == (
        "Er speichert Dateien."
    )


def test_steering_coins_no_word(t5, monkeypatch):
    drafter = open_drafter(t5.name, "en", "de", weights=SLAVISH)
    precedents = postedits([("Tom naps.", "Er sieht Dateienxq.")], 0.4)
    assert draft(drafter, "He sees files.", postedits=precedents) == "Er sieht Dateienxq."
    # The same steering, as if no post-edit had the whole word.
    monkeypatch.setattr("redraft.neural.guidance.writer.Writer._attested", set())
    assert draft(drafter, "He sees files.", "b", postedits=precedents) == "Er sieht Dateien."


def test_rewards_are_read_by_the_names_of_their_features():
    for features in np.random.default_rng(0).random((5, len(FEATURES))).tolist():
        assert Rewards(FEATURES[::-1], {}).native(features[::-1]) == pytest.approx(
            Rewards(FEATURES, {}).native(features), abs=0.01
        )


def test_fitting_finds_the_feature_that_marks_the_right_candidate():
    rng, marked = np.random.default_rng(0), FEATURES.index("Repeats")
    choices = []
    for right in rng.integers(4, size=50).tolist():
        features = np.zeros((4, len(FEATURES)), np.float32)
        features[right, marked] = 1
        choices.append(Choice(features, np.zeros(4, np.float32), right))
    before = Rewards(FEATURES, {})
    loose, tight = (
        before.fit([choices], penalty, minimize)[f"{PREFIX}Repeats"] for penalty in (0.1, 1e6)
    )
    assert loose > 3
    assert tight == pytest.approx(before.native(np.eye(len(FEATURES))[marked].tolist()), abs=0.01)
