"""Turns a model as transformers saves it into the files that are served. It is done once."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import cached_assets_path

from redraft.neural.runtime.weights import writing_weights
from redraft.neural.serving.architectures import ARCHITECTURES
from redraft.neural.serving.arrivals import arriving
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.checkpoint import Checkpoint
from redraft.text.errors import InputError

_LAYOUT = "native-1"  # A change to the arrays needs a new name, so that old files are not read.

Converter = Callable[[Baseline, Path], None]


def converted(baseline: Baseline, write: Converter | None = None) -> Path:
    """The folder of a pretrained model's converted files, in Hugging Face's cache.

    `write` converts a model that is no translation model.
    """
    return _ensure(baseline, cached_assets_path("redraft", _LAYOUT) / baseline.fingerprint, write)


def converted_in_place(folder: Path) -> Path:
    """The same for an adapted model. They are kept in its folder, to be deleted along with it."""
    out = folder / _LAYOUT
    return out if out.is_dir() else _ensure(Baseline.find(str(folder)), out)


def _ensure(baseline: Baseline, folder: Path, write: Converter | None = None) -> Path:
    if not folder.is_dir():
        with (
            arriving(baseline.name, "converting"),
            tempfile.TemporaryDirectory(dir=folder.parent) as scratch,
        ):
            (write or convert)(baseline, unfinished := Path(scratch, "model"))
            if not folder.is_dir():  # Another process may have been quicker.
                unfinished.rename(folder)
    return folder


def convert(baseline: Baseline, out: Path, *, exact: bool = False) -> None:
    """With `exact`, no weight is rounded."""
    config, weights = baseline.config(), Checkpoint(baseline.weights)
    try:
        with writing_weights(out, exact=exact) as writer:
            ARCHITECTURES[config["model_type"]](config, weights).write(writer)
    except KeyError as error:
        raise InputError(f"the configuration of the model {baseline.name} lacks {error}") from None
