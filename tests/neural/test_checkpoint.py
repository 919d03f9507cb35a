import pytest

pytest.importorskip("torch", reason="needs the neural extra")

import pickle
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file

from redraft.neural.serving.checkpoint import Checkpoint
from redraft.text.errors import InputError

SAVERS = {
    "model.safetensors": lambda t, path: save_file(
        {k: v.contiguous().clone() for k, v in t.items()}, path
    ),
    "zipped.bin": torch.save,
    "older.bin": lambda t, path: torch.save(t, path, _use_new_zipfile_serialization=False),
}


@pytest.fixture
def tensors():
    torch.manual_seed(0)
    whole = torch.randn(6, 5)
    views = {"whole": whole, "tied": whole, "rows": whole[2:4], "turned": whole.T}
    return views | {"half": whole.half(), "brain": whole.bfloat16(), "last": torch.randn(3)}


@pytest.mark.parametrize("name", SAVERS)
def test_every_layout_gives_the_saved_numbers(tensors, tmp_path, name):
    SAVERS[name](tensors, tmp_path / name)
    checkpoint = Checkpoint([tmp_path / name])
    for key, tensor in tensors.items():
        np.testing.assert_array_equal(checkpoint[key], tensor.float())


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("share", [0, 0.3, 0.98])
def test_a_file_that_is_cut_short_is_refused(tensors, tmp_path, name, share):
    SAVERS[name](tensors, path := tmp_path / name)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(InputError, match=name):
        list(map(Checkpoint([path]).__getitem__, tensors))


class Toucher:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("name", ["zipped.bin", "older.bin", "bare.bin"])
def test_pickled_code_is_not_run(tmp_path, name):
    save = SAVERS.get(name, lambda value, path: path.write_bytes(pickle.dumps(value)))
    save({"weight": Toucher(tmp_path / "touched")}, tmp_path / name)
    with pytest.raises(InputError, match="which is no tensor"):
        Checkpoint([tmp_path / name])
    assert not (tmp_path / "touched").exists()
