"""T5, Marian and M2M-100, as variations on one transformer.

Each says how its weights are named, and is written out under the names that the runtime reads.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import numpy as np

from redraft.native._native import Activation
from redraft.neural.runtime.weights import Floats, WeightsWriter
from redraft.neural.serving.checkpoint import Checkpoint
from redraft.neural.serving.lengths import POSITIONS
from redraft.text.errors import InputError

_ACTIVATIONS = {
    "relu": Activation.RELU,
    "gelu": Activation.GELU,
    "gelu_new": Activation.TANH_GELU,
    "swish": Activation.SWISH,
    "silu": Activation.SWISH,
}


class Transformer(ABC):
    """`side` is "encoder" or "decoder", and a `layer` is the start of its weights' names."""

    heads: int
    head_size: int
    attention_scale: float
    embedding_scale = 1.0
    output_scale = 1.0
    normalises_first = True  # Whether a sublayer normalises its input, and not its result.
    shares_output = False  # Whether the embeddings are the output layer, whatever else is saved.

    def __init__(self, config: Mapping[str, Any], weights: Checkpoint) -> None:
        self.config, self.weights = config, weights

    @abstractmethod
    def tables(self) -> dict[str, Floats]:
        """What tells the model where a token stands: vectors, or a bias for each side."""

    @abstractmethod
    def _layers(self, side: str) -> list[str]: ...

    @abstractmethod
    def _names(self, layer: str, sublayer: str) -> list[str]:
        """Of the norm and then the matrices of "self", "cross" or "forward"."""

    @abstractmethod
    def _epsilon(self) -> float: ...

    @abstractmethod
    def _final_norm(self, side: str) -> str: ...

    @abstractmethod
    def _activation(self) -> str: ...

    def embeddings(self) -> Floats:
        names = "shared.weight", "encoder.embed_tokens.weight", "lm_head.weight"
        return self.weights[next((name for name in names if name in self.weights), names[0])]

    def write(self, out: WeightsWriter) -> None:
        if (activation := self._activation()) not in _ACTIVATIONS:
            raise InputError(f"the model's activation function, {activation}, is not supported")
        decoder = self._layers("decoder")
        numbers = {
            "width": self.config["d_model"],
            "positions": POSITIONS,
            "heads": self.heads,
            "head_size": self.head_size,
            "attention_scale": self.attention_scale,
            "embedding_scale": self.embedding_scale,
            "normalises_first": self.normalises_first,
            "activation": _ACTIVATIONS[activation].value,
            "is_gated": len(self._names(decoder[0], "forward")) > 3,
        }
        for name, values in {**numbers, **self.tables()}.items():
            out.floats(name, values)
        self._write_stack(out, "encoder", "self", "forward")
        self._write_stack(out, "decoder", "self", "cross", "forward")
        # The encoder ends by giving every decoder layer its keys and values of the source.
        memory = [name for layer in decoder for name in self._names(layer, "cross")[2:4]]
        self._write_linear(out, "memory", *memory)
        out.table("embeddings", [self.embeddings()])
        matrix, bias = self.output_layer()
        out.table("output", [matrix])
        out.linear("head", [matrix], bias)

    def output_layer(self) -> tuple[Floats, Floats]:
        """The matrix and the bias that turn a state into logits."""
        has_own = "lm_head.weight" in self.weights and not self.shares_output
        matrix = self.weights["lm_head.weight"] if has_own else self.embeddings()
        matrix *= self.output_scale
        bias = np.zeros(len(matrix), np.float32)
        if "final_logits_bias" in self.weights:
            bias = self.weights["final_logits_bias"].ravel()
        bias[self.config["pad_token_id"]] = -1e4  # Marian has never learned to avoid it.
        return matrix, bias

    def _write_stack(self, out: WeightsWriter, side: str, *sublayers: str) -> None:
        for n, layer in enumerate(self._layers(side)):
            for sublayer in sublayers:
                norm, *first, last = self._names(layer, sublayer)
                at = f"{side}.{n}.{sublayer}"
                self._write_norm(out, f"{at}.norm", norm)
                self._write_linear(out, f"{at}.in", *(first[:1] if sublayer == "cross" else first))
                self._write_linear(out, f"{at}.out", last)
        if self.normalises_first:
            self._write_norm(out, f"{side}.last_norm", self._final_norm(side))

    def _write_norm(self, out: WeightsWriter, ours: str, theirs: str) -> None:
        out.norm(ours, self._epsilon(), *self.weights.module(theirs))

    def _write_linear(self, out: WeightsWriter, ours: str, *theirs: str) -> None:
        matrix, bias = self.weights.module(*theirs)
        out.linear(ours, [matrix], bias)


class T5(Transformer):
    """Raffel et al. (2020), with the gated layers of version 1.1 and mT5."""

    attention_scale = 1.0

    def __init__(self, config: Mapping[str, Any], weights: Checkpoint) -> None:
        super().__init__(config, weights)
        self.heads, self.head_size = config["num_heads"], config["d_kv"]
        is_tied = config["model_type"] == "t5" and config.get("tie_word_embeddings", True)
        if config.get("scale_decoder_outputs", is_tied):
            self.output_scale = config["d_model"] ** -0.5

    def tables(self) -> dict[str, Floats]:
        """Each has a row for each head, and a column for each offset of the key from the query."""
        offsets, tables = np.arange(-POSITIONS, POSITIONS), {}
        for side in "encoder", "decoder":
            name = f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
            learned = self.weights[name]
            if side == "encoder":
                half = len(learned) // 2
                buckets = self._buckets(np.abs(offsets), half) + half * (offsets > 0)
            else:
                buckets = self._buckets(np.maximum(-offsets, 0), len(learned))
            tables[f"{side}.bias"] = learned[buckets].T
        return tables

    def _buckets(self, distances: Any, count: int) -> Any:
        """Short distances have a bucket each, and longer ones share them on a log scale."""
        exact, longest = count // 2, self.config.get("relative_attention_max_distance", 128)
        share = np.log(np.maximum(distances, 1) / exact) / np.log(longest / exact)
        shared = exact + (share * (count - exact) + 1e-9).astype(int)
        return np.where(distances < exact, distances, np.minimum(shared, count - 1))

    def _layers(self, side: str) -> list[str]:
        count = self.config["num_layers"]
        if side == "decoder":
            count = self.config.get("num_decoder_layers") or count
        return [f"{side}.block.{n}.layer" for n in range(count)]

    def _names(self, layer: str, sublayer: str) -> list[str]:
        if sublayer == "forward":
            at = f"{layer}.{1 + layer.startswith('decoder')}"
            is_gated = f"{at}.DenseReluDense.wi_0.weight" in self.weights
            module, matrices = (
                "DenseReluDense",
                (["wi_0", "wi_1", "wo"] if is_gated else ["wi", "wo"]),
            )
        else:
            at, matrices = f"{layer}.{int(sublayer == 'cross')}", list("qkvo")
            module = "EncDecAttention" if sublayer == "cross" else "SelfAttention"
        return [f"{at}.layer_norm", *(f"{at}.{module}.{matrix}" for matrix in matrices)]

    def _epsilon(self) -> float:
        return float(self.config.get("layer_norm_epsilon", 1e-6))

    def _final_norm(self, side: str) -> str:
        return f"{side}.final_layer_norm"

    def _activation(self) -> str:
        kind: str = self.config.get("feed_forward_proj", "relu")
        return "gelu_new" if kind == "gated-gelu" else kind.removeprefix("gated-")


class Marian(Transformer):
    """The transformer of Vaswani et al. (2017), as OPUS-MT trains it."""

    normalises_first = False

    def __init__(self, config: Mapping[str, Any], weights: Checkpoint) -> None:
        super().__init__(config, weights)
        # Some checkpoints hold an `lm_head.weight` that was never trained.
        self.shares_output = config.get("tie_word_embeddings", True)
        self.heads = config["decoder_attention_heads"]
        self.head_size = config["d_model"] // self.heads
        self.attention_scale = self.head_size**-0.5
        if config.get("scale_embedding"):
            self.embedding_scale = config["d_model"] ** 0.5

    def tables(self) -> dict[str, Floats]:
        return {"position_vectors": self._sinusoids(0, self.config["d_model"] // 2)}

    def _sinusoids(self, first: int, steps: int) -> Floats:
        """From position `first`, with frequencies that fall to 1/10,000 in so many `steps`."""
        frequencies = 10_000 ** (-np.arange(self.config["d_model"] // 2) / steps)
        angles = np.outer(np.arange(first, first + POSITIONS), frequencies)
        return np.hstack([np.sin(angles), np.cos(angles)]).astype(np.float32)

    def _layers(self, side: str) -> list[str]:
        return [f"{side}.layers.{n}" for n in range(self.config[f"{side}_layers"])]

    def _names(self, layer: str, sublayer: str) -> list[str]:
        if sublayer == "forward":
            return [f"{layer}.{name}" for name in ("final_layer_norm", "fc1", "fc2")]
        at = f"{layer}.{'encoder' if sublayer == 'cross' else 'self'}_attn"
        return [f"{at}_layer_norm", *(f"{at}.{name}_proj" for name in ("q", "k", "v", "out"))]

    def _epsilon(self) -> float:
        return 1e-5

    def _final_norm(self, side: str) -> str:
        return f"{side}.layer_norm"

    def _activation(self) -> str:
        return str(self.config["activation_function"])


class M2M100(Marian):
    """Fan et al. (2021). It normalises first, and counts positions as fairseq does."""

    normalises_first = True

    def tables(self) -> dict[str, Floats]:
        first, steps = self.config["pad_token_id"] + 1, self.config["d_model"] // 2 - 1
        return {"position_vectors": self._sinusoids(first, steps)}


ARCHITECTURES: dict[str, type[Transformer]] = {
    "t5": T5,
    "mt5": T5,
    "marian": Marian,
    "m2m_100": M2M100,
}
