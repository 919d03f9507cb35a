"""A converted encoder, with XLM-R's vocabulary."""

from collections.abc import Sequence
from functools import partial

from redraft.native import _native
from redraft.neural.encoders.bert import convert
from redraft.neural.runtime.weights import Floats, read_weights
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.conversion import converted
from redraft.neural.serving.subwords import open_sentencepiece

_START, _END, _UNKNOWN = 0, 2, 3
MASK = 250_001
LONGEST = 510  # The most tokens that are read at once.


class Encoder:
    """Thread-safe. Each call keeps to one core and releases the GIL."""

    def __init__(self, baseline: Baseline, layers: int | None = None) -> None:
        """With `layers`, it stops after so many. Without, it predicts masked tokens."""
        self.folder = converted(baseline, partial(convert, layers=layers))
        self._network = _native.Encoder(read_weights(self.folder))
        self._subwords = open_sentencepiece(baseline.folder / "sentencepiece.bpe.model")

    def tokens(self, text: str) -> list[int]:
        """The model counts one ahead of SentencePiece, and has its own number for the unknown."""
        return [piece + 1 if piece else _UNKNOWN for piece in self._subwords.encode(text)]

    def states(self, tokens: Sequence[int]) -> Floats:
        """A row for each of at most `LONGEST` tokens."""
        return self._network.encode([_START, *tokens, _END]).array()[1:-1]

    def log_probs(self, tokens: Sequence[int]) -> Floats:
        """A row for each `MASK` among the tokens, and a column for each token of the vocabulary."""
        masked = [n for n, token in enumerate(tokens, 1) if token == MASK]
        return self._network.encode_at([_START, *tokens, _END], masked).array()
