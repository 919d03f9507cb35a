"""A converted translation model."""

from pathlib import Path

from redraft.native._native import Decoder, Encoder, Matrix
from redraft.neural.runtime.weights import read_weights
from redraft.neural.serving.lengths import Tokens


class Network:
    """Thread-safe. Each pass keeps to one core and releases the GIL."""

    def __init__(self, folder: Path) -> None:
        weights = read_weights(folder)
        self._encoder, self.decoder = Encoder(weights), Decoder(weights)

    def encode(self, source: Tokens) -> Matrix:
        """The keys and the values of each token, for all the decoder's layers."""
        return self._encoder.encode(source)
