"""Neural drafts, continued training and ensembles. This module loads without the extra."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.neural.drafter import NeuralDrafter

_EXTRA = ("ctranslate2", "filelock", "sentencepiece", "torch", "transformers")


def require_extra() -> None:
    if not all(map(find_spec, _EXTRA)):
        raise InputError('neural models need the neural extra: run pip install ".[neural]"')


def adapted_folder(store: str) -> Path:
    """Where adapted models are kept: beside the store, since workspaces belong to one store."""
    from redraft.neural.settings import NeuralSettings

    beside = "redraft" if "://" in store else store
    return (NeuralSettings().adapted or Path(f"{beside}.adapted")).expanduser()


def open_drafter(
    name: str, source_lang: str, target_lang: str, adapted: Path | None = None
) -> "NeuralDrafter":
    """A drafter for a model's name or folder, which also serves the adaptations in `adapted`."""
    require_extra()
    from redraft.neural.drafter import NeuralDrafter
    from redraft.neural.serving.baseline import Baseline
    from redraft.neural.settings import NeuralSettings

    beam = NeuralSettings().neural_beam
    return NeuralDrafter(Baseline.find(name), source_lang, target_lang, adapted, beam=beam)
