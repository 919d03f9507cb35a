"""A converted encoder, running in ONNX Runtime, with XLM-R's vocabulary."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.checkpoint import Floats
from redraft.neural.serving.conversion import converted
from redraft.neural.serving.network import open_session
from redraft.neural.serving.subwords import open_sentencepiece

_START, _END, _UNKNOWN = 0, 2, 3
MASK = 250_001
LONGEST = 510  # The most tokens that are read at once.


class Encoder:
    """Thread-safe. Each call keeps to one core and releases the GIL."""

    def __init__(self, baseline: Baseline, layers: int | None = None) -> None:
        """With `layers`, it stops after so many. Without, it predicts masked tokens."""
        self.folder = converted(baseline, partial(_convert, layers=layers))
        self._session = open_session(self.folder / "encoder.onnx")
        self._subwords = open_sentencepiece(baseline.folder / "sentencepiece.bpe.model")
        self._embeddings = np.load(self.folder / "embeddings.npy", mmap_mode="r").view(np.ndarray)
        self._positions = np.load(self.folder / "positions.npy")

    def tokens(self, text: str) -> list[int]:
        """The model counts one ahead of SentencePiece, and has its own number for the unknown."""
        return [piece + 1 if piece else _UNKNOWN for piece in self._subwords.encode(text)]

    def states(self, tokens: Sequence[int]) -> Floats:
        """A row for each of at most `LONGEST` tokens."""
        states: Floats = self._session.run(None, {"embedded": self._embed(tokens)})[0][0, 1:-1]
        return states

    def log_probs(self, tokens: Sequence[int]) -> Floats:
        """A row for each `MASK` among the tokens, and a column for each token of the vocabulary."""
        masked = np.flatnonzero(np.equal(tokens, MASK)) + 1
        inputs = {"embedded": self._embed(tokens), "masked": masked}
        log_probs: Floats = self._session.run(None, inputs)[0][0]
        return log_probs

    def _embed(self, tokens: Sequence[int]) -> Floats:
        row = [_START, *tokens, _END]
        embedded: Floats = self._embeddings[row] + self._positions[: len(row)]
        return embedded[None]


def _convert(baseline: Baseline, out: Path, layers: int | None) -> None:
    from redraft.neural.encoders.bert import convert  # The onnx package is slow to import.

    convert(baseline, out, layers=layers)
