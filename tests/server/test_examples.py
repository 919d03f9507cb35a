import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.server.process import Server

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")


@pytest.fixture(scope="module")
def translations(tmp_path_factory, model_folder):
    """Runs a script, and gives the translations that it printed."""

    def run(name):
        environment = os.environ | {"REDRAFT_URL": server.url}
        output = subprocess.check_output(EXAMPLES / name, env=environment)
        answers = map(json.loads, output.splitlines())
        return [answer["translation"] for answer in answers if "translation" in answer]

    with Server(tmp_path_factory.mktemp("examples"), model=["--model", model_folder]) as server:
        yield run


def test_learn(translations):
    before, taught, forgotten = translations("learn.sh")
    assert "Leitstand" in taught
    assert "Leitstand" not in before
    assert forgotten == before


def test_scopes(translations):
    locks, pianos, elsewhere = translations("scopes.sh")
    assert (locks, pianos) == ("Schlüssel", "Taste")
    assert elsewhere != "Taste"


def test_glossary(translations):
    [translation] = translations("glossary.sh")
    assert "<b>Einkaufswagen</b>" in translation
    assert "%s" in translation
