"""Native code trusts a model's files, so a damaged one must never reach it."""

import json
import shutil
import subprocess

import pytest

from redraft.engine import Model, train
from redraft.engine.model.folder import FILES, WEIGHTS
from redraft.engine.model.manifest import FORMAT_VERSION, MANIFEST
from redraft.text.errors import InputError
from tests.server.process import REDRAFT
from tests.toy import toy_pairs


@pytest.fixture
def folder(model_folder, tmp_path):
    return shutil.copytree(model_folder, tmp_path / "model")


def refusal(folder):
    with pytest.raises(InputError) as raised:
        Model.load(folder)
    [line] = str(raised.value).splitlines()
    return line


@pytest.mark.parametrize("name", [MANIFEST, *FILES])
def test_a_file_that_is_corrupt_cut_short_or_missing_is_named(folder, name):
    data = (folder / name).read_bytes()
    half = len(data) // 2
    flipped = data[:half] + bytes([data[half] ^ 0x80]) + data[half + 1 :]
    for damaged in (flipped, data[:-1], data[:half], b"", bytes(len(data)), data + b"x"):
        (folder / name).write_bytes(damaged)
        assert name in refusal(folder)
    (folder / name).unlink()
    assert name in refusal(folder)


@pytest.mark.parametrize("text", ["", '{"Glue": 1', '{"Glue": NaN}', '{"Glue": "high"}', "[]"])
def test_damaged_weights_are_named(folder, text):
    (folder / WEIGHTS).write_text(text)
    assert WEIGHTS in refusal(folder)


def test_another_version_is_refused_whatever_else_it_holds(folder):
    (folder / MANIFEST).write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))
    assert f"version {FORMAT_VERSION}, not {FORMAT_VERSION + 1}" in refusal(folder)


def test_training_that_is_cut_off_leaves_the_old_model(folder, model):
    def interrupt(stage, _):
        if list(folder.parent.glob(".*/*/*.npy")):
            raise KeyboardInterrupt(stage)

    with pytest.raises(KeyboardInterrupt):
        train(toy_pairs(20), "en", "de", folder, progress=interrupt)
    assert list(folder.parent.iterdir()) == [folder]
    assert Model.load(folder).id == model.id


def test_the_server_says_so_in_one_line_and_makes_no_store(folder):
    (folder / MANIFEST).unlink()  # As in a copy that did not finish.
    command = [REDRAFT, "serve", "--model", folder, "--port", "0"]
    result = subprocess.run(command, cwd=folder.parent, capture_output=True, text=True, timeout=120)
    [line] = result.stderr.splitlines()
    assert (result.returncode, "redraft train" in line) == (1, True)
    assert list(folder.parent.iterdir()) == [folder]
