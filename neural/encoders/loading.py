"""Finds or fetches the encoders. One copy of each serves every language pair."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from redraft.neural import NONE
from redraft.neural.settings import NeuralSettings
from redraft.text.errors import InputError

if TYPE_CHECKING:
    from redraft.neural.encoders.encoder import Encoder
    from redraft.neural.encoders.masked import MaskedModel
    from redraft.neural.encoders.vectors import WordVectors
    from redraft.neural.serving.baseline import Baseline

logger = logging.getLogger(__name__)
_opening = threading.Lock()
_Model = TypeVar("_Model")


class Encoders(NamedTuple):
    """Without `vectors`, words are aligned by their counts alone."""

    vectors: "WordVectors | None" = None
    masked: "Encoder | None" = None

    def judge(self) -> "MaskedModel | None":
        """For one sentence."""
        if not self.masked:
            return None
        from redraft.neural.encoders.masked import MaskedModel

        return MaskedModel(self.masked)


NO_ENCODERS = Encoders()


def open_encoders(neural: str | None, *, has_drafter: bool) -> Encoders:
    """Those that go with the choice of `--neural`. One that cannot be had is done without.

    A translation model judges wordings itself, so only a pair that lacks one gets the masked model.
    An operator who gives that model as a folder expects no download, and gets none.
    """
    if neural in (None, NONE):
        return NO_ENCODERS
    settings, download = NeuralSettings(), not Path(neural or "").is_dir()
    vectors = _open(_vectors, settings.aligner, download, "Words are aligned by counts alone")
    if has_drafter:
        return Encoders(vectors)
    return Encoders(vectors, _open(_masked, settings.judge, download, "Agreement goes unchecked"))


def open_aligner(*, download: bool) -> Encoders:
    """For work that only compares translations with their sources."""
    without = "Only gross omissions are found, until `--neural auto` has fetched the encoder"
    return Encoders(_open(_vectors, NeuralSettings().aligner, download, without))


def _open(
    load: Callable[["Baseline"], _Model], name: str, download: bool, without: str
) -> _Model | None:
    if name == NONE:
        return None
    from redraft.neural.serving.baseline import Baseline, locate

    try:
        with _opening:
            try:
                locate(name, download=False)
            except InputError:
                if not download:
                    raise
                logger.info("Fetching %s from Hugging Face.", name)
            return load(Baseline.find(name))
    except (InputError, OSError) as error:
        logger.warning("%s: %s.", without, error)
        return None


@cache
def _vectors(baseline: "Baseline") -> "WordVectors":
    from redraft.neural.encoders.vectors import WordVectors  # Slow to import.

    return WordVectors(baseline)


@cache
def _masked(baseline: "Baseline") -> "Encoder":
    from redraft.neural.encoders.encoder import Encoder

    return Encoder(baseline)
