"""The published encoders, for the tests that need to know real words."""

from functools import cache

import pytest

from redraft.neural import AUTO
from redraft.neural.encoders.loading import open_encoders
from redraft.neural.settings import NeuralSettings


@cache
def encoders(*, masked=False):
    with pytest.MonkeyPatch.context() as patch:
        for name in "aligner", "judge":
            patch.setenv(f"REDRAFT_{name.upper()}", NeuralSettings.model_fields[name].default)
        opened = open_encoders(AUTO, has_drafter=not masked)
    if not opened.vectors or (masked and not opened.masked):
        pytest.skip("needs the multilingual encoders from Hugging Face")
    return opened
