import numpy as np
import pytest

from redraft.engine import Settings
from redraft.engine.model.parameters import (
    BINS,
    FIXED,
    PARAMETER,
    PARAMETERS,
    Conditions,
    to_vector,
)
from redraft.engine.model.weights import DEFAULT_WEIGHTS, read_weights
from redraft.grammar.features import FEATURE, FEATURES


def weight(feature, parameters, sizes=(0, 0, 0, 0), has_draft=False, **settings):
    conditions = Conditions(sizes, has_draft, Settings(**settings))
    return conditions.weights(to_vector(parameters))[FEATURE[feature]]


def test_every_default_weight_names_a_parameter_and_every_promise_has_a_weight():
    defaults = read_weights(DEFAULT_WEIGHTS)
    assert defaults.keys() <= PARAMETER.keys()
    assert all(defaults[name] for name in FEATURES if name.startswith(FIXED))


def test_a_weight_is_its_own_parameter_plus_that_of_its_scopes_size():
    parameters = {"Document.Count": 0.5} | {f"Document.Count@{least}": least for least in BINS}
    for below, least in zip((0, *BINS), BINS, strict=False):
        assert weight("Document.Count", parameters, (1000, least - 1, 0, 0)) == 0.5 + below
        assert weight("Document.Count", parameters, (1000, least, 0, 0)) == 0.5 + least
    assert weight("Document.Count", parameters, (1000,) * 4, size_bins=False) == 0.5


def test_some_parameters_count_only_beside_a_draft():
    parameters = {"Glue": 1, "Glue@draft": 2}
    assert [weight("Glue", parameters, has_draft=flag) for flag in (False, True)] == [1, 3]


@pytest.mark.parametrize(
    ("part", "feature"),
    [
        ("adaptive_lm", "Workspace.LanguageModel"),
        ("adaptive_lm", "Document.Bigrams"),
        ("scopes", "Translator.Count"),
        ("matches", "Match.Close"),
    ],
)
def test_switching_a_part_off_silences_its_features_and_leaves_the_grammars(part, feature):
    parameters = {feature: 1, "PostEditSupport": 1}
    assert weight(feature, parameters, **{part: True}) == 1
    assert weight(feature, parameters, **{part: False}) == 0
    assert weight("PostEditSupport", parameters, **{part: False}) == 1


def test_the_tuner_and_the_search_give_a_hypothesis_the_same_score():
    rng = np.random.default_rng(0)
    parameters, values = rng.normal(size=len(PARAMETERS)), rng.normal(size=len(FEATURES))
    conditions = Conditions((200, 3, 30, 0), True, Settings())
    searched = values @ conditions.weights(parameters)
    assert conditions.expand(values) @ parameters == pytest.approx(searched, abs=1e-4)
