from unittest import mock

import pytest
from typer.testing import CliRunner

from redraft.cli.main import app
from redraft.engine import Engine
from redraft.engine.model.folder import LANGUAGE_MODEL
from redraft.text.errors import InputError
from tests.releases.record import BITEXT

OPUS, M2M, T5 = "Helsinki-NLP/opus-mt-en-de", "facebook/m2m100_418M", "google-t5/t5-small"


@pytest.fixture
def download():
    with mock.patch(
        "redraft.engine.offline.starter.starter_pairs", return_value=BITEXT
    ) as download:
        yield download


def demo(home, *options, hub=(), cached=()):
    """What it says, and the model and the neural model that it would serve."""

    def locate(name, *, download):
        if name not in (hub if download else cached):
            raise InputError("no such model")
        return home / "revision", ()

    folders = {"HOME": str(home), "XDG_CACHE_HOME": None, "XDG_DATA_HOME": None}
    with (
        mock.patch("redraft.cli.demo.run_server") as run_server,
        mock.patch("redraft.neural.serving.baseline.locate", locate),
        mock.patch("redraft.neural.serving.choice.cached_assets_path", return_value=home),
    ):
        result = CliRunner().invoke(app, ["demo", *options], env=folders, catch_exceptions=False)
    [model], *_ = run_server.call_args.args
    return result.output, model, run_server.call_args.kwargs["neural"]


def test_the_starter_model_is_built_once_and_again_if_damaged(download, tmp_path):
    said, model, _ = demo(tmp_path)
    assert "12 strings of software interfaces and nothing else" in said
    assert "redraft train" in said
    assert "Tür" in Engine(model).translate("Open the door.").text
    assert demo(tmp_path)[1].id == model.id
    assert download.call_count == 1

    [file] = tmp_path.rglob(LANGUAGE_MODEL)
    file.unlink()
    assert "Building the starter model" in demo(tmp_path)[0]
    assert download.call_count == 2


@pytest.mark.parametrize(
    ("hub", "cached", "taken"), [((OPUS, T5), (), OPUS), ((T5,), (), T5), ((OPUS,), (T5,), OPUS)]
)
def test_it_takes_the_first_model_that_it_can_get(download, tmp_path, hub, cached, taken):
    said, _, neural = demo(tmp_path, hub=hub, cached=cached)
    assert neural == taken
    assert f"{taken} (licence: " in said


def test_it_takes_any_pair_of_the_catalogue(download, tmp_path):
    _, model, neural = demo(tmp_path, "--source=th", "--target=sv", hub=[M2M])
    assert (model.languages, neural, download.call_count) == (("th", "sv"), M2M, 0)


def test_with_no_network_it_starts_on_the_grammar_alone_and_says_so(download, tmp_path):
    download.side_effect = InputError("pip could not download the starter text")
    said, model, neural = demo(tmp_path)
    assert (model.languages, neural) == (("en", "de"), "auto")  # The encoders are still sought.
    assert "the grammar translates alone" in said
    assert "pip could not download" in said


def test_none_asks_for_no_model(download, tmp_path):
    said, _, neural = demo(tmp_path, "--neural=none", hub=[OPUS])
    assert neural == "none"
    assert OPUS not in said
