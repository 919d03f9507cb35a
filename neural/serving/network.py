"""A converted model, running in ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession, SessionOptions
from threadpoolctl import threadpool_limits

from redraft.neural.serving.checkpoint import Floats

Ints = NDArray[np.int64]
Attended = list[Floats]  # The keys and the values of some tokens, for each layer in turn.

POSITIONS = 1024  # The most tokens of a source or a translation.


class Likeliest(NamedTuple):
    """The best next tokens after each of some states, as the 8-bit head ranks them."""

    tokens: Ints
    log_mass: Floats  # The logarithm of the probability that each row's tokens have together.


class Network:
    """Thread-safe. Each call keeps to one core and releases the GIL."""

    def __init__(self, folder: Path) -> None:
        self._encoder, self._decoder, self._head = (
            open_session(folder / f"{name}.onnx") for name in ("encoder", "decoder", "head")
        )
        self._decoder_inputs = [value.name for value in self._decoder.get_inputs()]
        self._embeddings, self._output = (
            np.load(folder / f"{name}.npy", mmap_mode="r").view(np.ndarray)
            for name in ("embeddings", "output")
        )
        with np.load(folder / "tables.npz") as tables:
            self._tables: dict[str, NDArray[Any]] = dict(tables)

    def encode(self, source: Sequence[int]) -> Attended:
        positions = np.arange(len(source))
        bias = self._bias("encoder", positions, positions)
        inputs = {"embedded": self._embed(source, positions), "bias": bias[None]}
        attended: Attended = self._encoder.run(None, inputs)
        return attended

    def decode(
        self,
        tokens: Sequence[int],
        positions: Ints,
        visible: NDArray[np.bool_],
        source: Attended,
        past: Attended | None,
    ) -> tuple[Floats, Attended]:
        """Reads more tokens in one pass. Returns the state after each, and the longer past.

        `positions` are those of the past tokens and then of the new ones. `visible` has a row for
        each new token, which says which of them it may attend to.
        """
        own = positions[-len(tokens) :]
        bias = np.where(visible, self._bias("decoder", own, positions), np.float32(-1e9))
        past = past or [each[:, :, :0] for each in source]
        inputs = self._embed(tokens, own), bias[None], *source, *past
        *present, states = self._decoder.run(
            None, dict(zip(self._decoder_inputs, inputs, strict=True))
        )
        return states[0], present

    def likeliest(self, states: Floats) -> Likeliest:
        log_probs, tokens = self._head.run(None, {"states": states})
        return Likeliest(tokens, np.logaddexp.reduce(log_probs, axis=1))

    def logits(self, state: Floats, tokens: Ints) -> Floats:
        """From unrounded weights. Most of what 8 bits cost in quality, they cost in the head."""
        rows = self._output[tokens].astype(np.float32)
        logits: Floats = rows @ state + self._tables["output_bias"][tokens]
        return logits

    def _embed(self, tokens: Sequence[int], positions: Ints) -> Floats:
        embedded: Floats = self._embeddings[list(tokens)].astype(np.float32)
        embedded *= self._tables["embedding_scale"]
        if "positions" in self._tables:
            embedded += self._tables["positions"][positions]
        return embedded[None]

    def _bias(self, side: str, queries: Ints, keys: Ints) -> Floats:
        if (table := self._tables.get(f"{side}_bias")) is None:
            return np.zeros((self._tables["heads"], len(queries), len(keys)), np.float32)
        bias: Floats = table.take(keys - queries[:, None] + table.shape[1] // 2, axis=1)
        return bias


def open_session(path: Path) -> InferenceSession:
    # After each small product, BLAS's own threads spin on cores that other requests need.
    threadpool_limits(1, "blas")
    options = SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # No two calls have the same shapes.
    options.enable_cpu_mem_arena = False  # An arena never gives back what a busy moment took.
    options.log_severity_level = 3
    return InferenceSession(path, options, providers=["CPUExecutionProvider"])
