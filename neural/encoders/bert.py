"""Writes BERT (Devlin et al. 2019), or XLM-R, which is built alike, as the files to serve."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.checkpoint import Checkpoint, Floats
from redraft.neural.serving.graph import INTEGERS, Graph

_ROWS = 16_384  # The embeddings are copied in slices, since as floats they take up to 770 MB.


def convert(baseline: Baseline, out: Path, *, layers: int | None, exact: bool = False) -> None:
    """Keeps the first so many `layers`. With None it keeps all, and the head that fills a mask."""
    config, weights = baseline.description("config.json"), Checkpoint(baseline.weights)
    model = _Bert(config, weights, Graph(exact=exact))
    out.mkdir()
    (out / "encoder.onnx").write_bytes(model.write(layers))

    shape = config["vocab_size"], config["hidden_size"]
    precision = np.float32 if exact else np.float16
    table = np.lib.format.open_memmap(out / "embeddings.npy", "w+", precision, shape)
    for start in range(0, len(table), _ROWS):
        table[start : start + _ROWS] = weights.rows(model.embeddings, slice(start, start + _ROWS))
    table.flush()
    np.save(out / "positions.npy", model.positions())


class _Bert:
    def __init__(self, config: Mapping[str, Any], weights: Checkpoint, graph: Graph) -> None:
        self._config, self._weights, self._graph = config, weights, graph
        self._prefix = "" if config["model_type"] == "bert" else "roberta."
        self.embeddings = f"{self._prefix}embeddings.word_embeddings.weight"

    def positions(self) -> Floats:
        """What is added to the token at each position. RoBERTa counts on from its padding token."""
        first = self._config["pad_token_id"] + 1 if self._prefix else 0
        positions, types = (
            self._weights[f"{self._prefix}embeddings.{kind}_embeddings.weight"]
            for kind in ("position", "token_type")
        )
        added: Floats = positions[first:] + types[0]
        return added

    def write(self, layers: int | None) -> bytes:
        graph = self._graph
        state = self._norm(graph.input("embedded"), f"{self._prefix}embeddings.LayerNorm")
        for n in range(layers or self._config["num_hidden_layers"]):
            state = self._layer(state, f"{self._prefix}encoder.layer.{n}")
        graph.output(state if layers else self._head(state))
        return bytes(graph.model().SerializeToString())

    def _head(self, state: str) -> str:
        """The log-probability of every token, at each of the positions that are `masked`."""
        graph, weights = self._graph, self._weights
        state = graph.apply("Gather", state, graph.input("masked", INTEGERS), axis=1)
        active = graph.apply("Gelu", self._linear(state, "lm_head.dense"))
        state, bias = self._norm(active, "lm_head.layer_norm"), weights["lm_head.bias"]
        slices = (slice(start, start + _ROWS) for start in range(0, len(bias), _ROWS))
        logits = [graph.linear(state, weights.rows(self.embeddings, s), bias[s]) for s in slices]
        return graph.apply("LogSoftmax", graph.apply("Concat", *logits, axis=-1))

    def _layer(self, state: str, name: str) -> str:
        graph, heads = self._graph, self._config["num_attention_heads"]
        roles = (f"{name}.attention.self.{role}" for role in ("query", "key", "value"))
        parts = graph.apply_for(3, "Split", self._linear(state, *roles), axis=-1, num_outputs=3)
        attended = graph.apply("MultiHeadAttention", *parts, num_heads=heads)
        state = self._add(state, attended, f"{name}.attention.output")
        active = graph.apply("Gelu", self._linear(state, f"{name}.intermediate.dense"))
        return self._add(state, active, f"{name}.output")

    def _add(self, state: str, inner: str, name: str) -> str:
        total = self._graph.apply("Add", state, self._linear(inner, f"{name}.dense"))
        return self._norm(total, f"{name}.LayerNorm")

    def _norm(self, value: str, name: str) -> str:
        gain, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        epsilon = self._config["layer_norm_eps"]
        return self._graph.apply("LayerNormalization", value, gain, bias, epsilon=epsilon)

    def _linear(self, value: str, *names: str) -> str:
        matrix, bias = (
            np.concatenate([self._weights[f"{name}.{part}"] for name in names])
            for part in ("weight", "bias")
        )
        return self._graph.linear(value, matrix, bias)
