"""Neural drafts, their guidance, and continued training. Only the last needs torch."""

import os
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.neural.drafter import NeuralDrafter

# ONNX Runtime sends usage data to its maker, unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def require_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers"))):
        raise InputError('training a neural model needs torch: run pip install ".[neural]"')


def adapted_folder(store: str) -> Path:
    """Where adapted models are kept: beside the store, since workspaces belong to one store."""
    from redraft.neural.settings import NeuralSettings

    beside = "redraft" if "://" in store else store
    return (NeuralSettings().adapted or Path(f"{beside}.adapted")).expanduser()


def open_drafter(
    name: str,
    source_lang: str,
    target_lang: str,
    adapted: Path | None = None,
    weights: Mapping[str, float] = MappingProxyType({}),
) -> "NeuralDrafter":
    """A drafter for a model's name or folder, which also serves the adaptations in `adapted`."""
    from redraft.neural.drafter import NeuralDrafter
    from redraft.neural.serving.baseline import Baseline
    from redraft.neural.serving.search import Beam
    from redraft.neural.settings import NeuralSettings

    settings = NeuralSettings()
    beam = Beam(settings.neural_beam, settings.neural_margin)
    return NeuralDrafter(Baseline.find(name), (source_lang, target_lang), beam, weights, adapted)
