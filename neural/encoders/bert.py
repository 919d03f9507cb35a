"""Writes BERT (Devlin et al. 2019), or XLM-R, which is built alike, as the files to serve."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from redraft.native._native import Activation
from redraft.neural.runtime.weights import Floats, WeightsWriter, writing_weights
from redraft.neural.serving.baseline import Baseline
from redraft.neural.serving.checkpoint import Checkpoint

_ROWS = 16_384  # The embeddings are copied in slices, since as floats they take up to 770 MB.


def convert(baseline: Baseline, out: Path, *, layers: int | None, exact: bool = False) -> None:
    """Keeps the first so many `layers`. With None it keeps all, and the head that fills a mask."""
    config, weights = baseline.description("config.json"), Checkpoint(baseline.weights)
    with writing_weights(out, exact=exact) as writer:
        model = _Bert(config, weights, writer)
        model.write(layers or config["num_hidden_layers"])
        if not layers:
            model.write_head()


class _Bert:
    def __init__(self, config: Mapping[str, Any], weights: Checkpoint, out: WeightsWriter) -> None:
        self._config, self._weights, self._out = config, weights, out
        self._prefix = "" if config["model_type"] == "bert" else "roberta."

    def write(self, layers: int) -> None:
        width, heads = self._config["hidden_size"], self._config["num_attention_heads"]
        positions = self._positions()
        arrays = {
            "width": width,
            "positions": len(positions),
            "position_vectors": positions,
            "heads": heads,
            "head_size": width // heads,
            "attention_scale": (width // heads) ** -0.5,
            "embedding_scale": 1,
            "normalises_first": False,
            "activation": Activation.GELU.value,
            "is_gated": False,
        }
        for name, values in arrays.items():
            self._out.floats(name, values)
        self._out.table("embeddings", self._embeddings())
        self._norm("encoder.first_norm", f"{self._prefix}embeddings.LayerNorm")
        for n in range(layers):
            self._layer(f"encoder.{n}", f"{self._prefix}encoder.layer.{n}")

    def write_head(self) -> None:
        self._linear("masked.dense", "lm_head.dense")
        self._norm("masked.norm", "lm_head.layer_norm")
        self._out.linear("masked.logits", self._embeddings(), self._weights["lm_head.bias"])

    def _embeddings(self) -> Iterator[Floats]:
        name = f"{self._prefix}embeddings.word_embeddings.weight"
        for start in range(0, self._config["vocab_size"], _ROWS):
            yield self._weights.rows(name, slice(start, start + _ROWS))

    def _positions(self) -> Floats:
        """What is added to the token at each position. RoBERTa counts on from its padding token."""
        first = self._config["pad_token_id"] + 1 if self._prefix else 0
        positions, types = (
            self._weights[f"{self._prefix}embeddings.{kind}_embeddings.weight"]
            for kind in ("position", "token_type")
        )
        added: Floats = positions[first:] + types[0]
        return added

    def _layer(self, ours: str, theirs: str) -> None:
        roles = (f"{theirs}.attention.self.{role}" for role in ("query", "key", "value"))
        self._linear(f"{ours}.self.in", *roles)
        self._linear(f"{ours}.forward.in", f"{theirs}.intermediate.dense")
        for sublayer, output in ("self", "attention.output"), ("forward", "output"):
            self._linear(f"{ours}.{sublayer}.out", f"{theirs}.{output}.dense")
            self._norm(f"{ours}.{sublayer}.norm", f"{theirs}.{output}.LayerNorm")

    def _norm(self, ours: str, theirs: str) -> None:
        self._out.norm(ours, self._config["layer_norm_eps"], *self._weights.module(theirs))

    def _linear(self, ours: str, *theirs: str) -> None:
        matrix, bias = self._weights.module(*theirs)
        self._out.linear(ours, [matrix], bias)
