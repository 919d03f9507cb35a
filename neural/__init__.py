"""Neural drafts, their guidance, and continued training. Only the last needs torch."""

from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.neural.drafter import NeuralDrafter

AUTO, NONE = "auto", "none"  # In place of a model's name: the catalogue's, and no model.


def require_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers"))):
        raise InputError('training a neural model needs torch: run pip install ".[neural]"')


def adapted_folder(store: str) -> Path:
    """Where adapted models are kept: beside the store, since workspaces belong to one store."""
    from redraft.neural.settings import NeuralSettings

    beside = "redraft" if "://" in store else store
    return (NeuralSettings().adapted or Path(f"{beside}.adapted")).expanduser()


def first_available(source_lang: str, target_lang: str, say: Callable[[str], None]) -> str | None:
    """The catalogue's best model for the pair that can be had. `say` is told why, and which."""
    from redraft.neural.serving.choice import choose
    from redraft.neural.settings import NeuralSettings

    return choose(source_lang, target_lang, NeuralSettings().neural_size, say)


def open_drafter(
    name: str,
    source_lang: str,
    target_lang: str,
    adapted: Path | None = None,
    weights: Mapping[str, float] = MappingProxyType({}),
    sibling: "NeuralDrafter | None" = None,
) -> "NeuralDrafter":
    """A drafter for a model's name or folder, which also serves the adaptations in `adapted`.

    A `sibling` is that model's drafter for another pair, whose copy of the model is then shared.
    """
    from redraft.native._native import Beam
    from redraft.neural.drafter import NeuralDrafter
    from redraft.neural.serving.baseline import Baseline
    from redraft.neural.settings import NeuralSettings

    settings = NeuralSettings()
    beam = Beam(settings.neural_beam, settings.neural_margin)
    baseline = sibling.baseline if sibling else Baseline.find(name)
    return NeuralDrafter(baseline, (source_lang, target_lang), beam, weights, adapted, sibling)
