from unittest import mock

import pytest
from typer.testing import CliRunner

from redraft.cli.main import app
from redraft.engine import Engine
from redraft.engine.model.folder import LANGUAGE_MODEL
from tests.releases.record import BITEXT


@pytest.fixture
def download():
    with mock.patch(
        "redraft.engine.offline.starter.starter_pairs", return_value=BITEXT
    ) as download:
        yield download


def demo(home):
    """What it says, and the model that it would serve."""
    folders = {"HOME": str(home), "XDG_CACHE_HOME": None, "XDG_DATA_HOME": None}
    with mock.patch("redraft.cli.demo.run_server") as run_server:
        result = CliRunner().invoke(app, ["demo"], env=folders, catch_exceptions=False)
    [model], *_ = run_server.call_args.args
    return result.output, model


def test_the_starter_model_is_built_once_and_again_if_damaged(download, tmp_path):
    said, model = demo(tmp_path)
    assert "12 strings of software interfaces and nothing else" in said
    assert "redraft train" in said
    assert "Tür" in Engine(model).translate("Open the door.").text
    assert demo(tmp_path)[1].id == model.id
    assert download.call_count == 1

    [file] = tmp_path.rglob(LANGUAGE_MODEL)
    file.unlink()
    assert "Building the starter model" in demo(tmp_path)[0]
    assert download.call_count == 2
