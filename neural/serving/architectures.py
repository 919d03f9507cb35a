"""T5, Marian and M2M-100, as variations on one transformer.

Each becomes three graphs. The encoder gives every decoder layer its keys and values of the source.
The decoder takes some tokens and the keys and values of earlier ones. The head finds the likeliest
next tokens. Embeddings and positions are looked up outside the graphs.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from redraft.neural.serving.checkpoint import Checkpoint, Floats
from redraft.neural.serving.graph import INTEGERS, Graph
from redraft.neural.serving.network import POSITIONS
from redraft.text.errors import InputError

_LIKELIEST = 24  # The tokens that the head puts forward.
_ACTIVATIONS: dict[str, tuple[str, dict[str, float]]] = {
    "relu": ("Relu", {}),
    "gelu": ("Gelu", {}),
    "gelu_new": ("FastGelu", {}),
    **{name: ("QuickGelu", {"alpha": 1.0}) for name in ("swish", "silu")},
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
        """What tells the model where a token stands: `positions`, or a `bias` for each side."""

    @abstractmethod
    def _layers(self, side: str) -> list[str]: ...

    @abstractmethod
    def _names(self, layer: str, sublayer: str) -> list[str]:
        """Of the norm and then the matrices of "self", "cross" or "forward"."""

    @abstractmethod
    def _norm(self, graph: Graph, value: str, name: str) -> str: ...

    @abstractmethod
    def _final_norm(self, side: str) -> str: ...

    @abstractmethod
    def _activation(self) -> str: ...

    def embeddings(self) -> Floats:
        names = "shared.weight", "encoder.embed_tokens.weight", "lm_head.weight"
        return self.weights[next((name for name in names if name in self.weights), names[0])]

    def encoder(self, graph: Graph) -> None:
        state, bias = graph.input("embedded"), graph.input("bias")
        for layer in self._layers("encoder"):
            attend = partial(self._self_attention, graph, bias, [])
            state = self._sublayer(graph, state, self._names(layer, "self"), attend)
            state = self._feed_forward(graph, state, layer)
        state = self._finish(graph, state, "encoder")
        shape = np.array([1, -1, self.heads, self.head_size])
        for layer in self._layers("decoder"):
            for name in self._names(layer, "cross")[2:4]:
                by_head = graph.apply("Reshape", self._linear(graph, state, name), shape)
                graph.output(graph.apply("Transpose", by_head, perm=[0, 2, 1, 3]))

    def decoder(self, graph: Graph) -> None:
        state, bias = graph.input("embedded"), graph.input("bias")
        layers = self._layers("decoder")
        sources, pasts = (
            [[graph.input(f"{kind}.{layer}.{part}") for part in "kv"] for layer in layers]
            for kind in ("source", "past")
        )
        for layer, source, past in zip(layers, sources, pasts, strict=True):
            attend = partial(self._self_attention, graph, bias, past)
            state = self._sublayer(graph, state, self._names(layer, "self"), attend)
            attend = partial(self._cross_attention, graph, source)
            state = self._sublayer(graph, state, self._names(layer, "cross"), attend)
            state = self._feed_forward(graph, state, layer)
        graph.output(self._finish(graph, state, "decoder"))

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

    def head(self, graph: Graph) -> None:
        matrix, bias = self.output_layer()
        log_probs = graph.apply("LogSoftmax", graph.linear(graph.input("states"), matrix, bias))
        count = np.array([min(_LIKELIEST, len(matrix))])
        values, tokens = graph.apply_for(2, "TopK", log_probs, count)
        graph.output(values)
        graph.output(tokens, type=INTEGERS)

    def _sublayer(
        self, graph: Graph, state: str, names: list[str], inner: Callable[[str, list[str]], str]
    ) -> str:
        norm, *matrices, out = names
        given = self._norm(graph, state, norm) if self.normalises_first else state
        state = graph.apply("Add", state, self._linear(graph, inner(given, matrices), out))
        return state if self.normalises_first else self._norm(graph, state, norm)

    def _self_attention(
        self, graph: Graph, bias: str, past: list[str], state: str, names: list[str]
    ) -> str:
        parts = graph.apply_for(
            3, "Split", self._linear(graph, state, *names), axis=-1, num_outputs=3
        )
        result, *present = self._attention(graph, 1 + len(past), *parts, "", "", bias, *past)
        graph.output(*present)
        return result

    def _cross_attention(
        self, graph: Graph, source: list[str], state: str, names: list[str]
    ) -> str:
        return self._attention(graph, 1, self._linear(graph, state, names[0]), *source)[0]

    def _attention(self, graph: Graph, results: int, *inputs: str) -> list[str]:
        shape = {"num_heads": self.heads, "scale": self.attention_scale}
        return graph.apply_for(results, "MultiHeadAttention", *inputs, **shape)

    def _feed_forward(self, graph: Graph, state: str, layer: str) -> str:
        if (activation := self._activation()) not in _ACTIVATIONS:
            raise InputError(f"the model's activation function, {activation}, is not supported")
        operator, attributes = _ACTIVATIONS[activation]

        def inner(given: str, names: list[str]) -> str:
            first, *gate = (self._linear(graph, given, name) for name in names)
            active = graph.apply(operator, first, **attributes)
            return graph.apply("Mul", active, *gate) if gate else active

        return self._sublayer(graph, state, self._names(layer, "forward"), inner)

    def _finish(self, graph: Graph, state: str, side: str) -> str:
        return self._norm(graph, state, self._final_norm(side)) if self.normalises_first else state

    def _linear(self, graph: Graph, value: str, *names: str) -> str:
        """Several matrices that read one value are stacked, and so take one product."""
        matrix = np.concatenate([self.weights[f"{name}.weight"] for name in names])
        biases = [self.weights[bias] for name in names if (bias := f"{name}.bias") in self.weights]
        return graph.linear(value, matrix, np.concatenate(biases) if biases else None)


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
            tables[f"{side}_bias"] = learned[buckets].T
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

    def _norm(self, graph: Graph, value: str, name: str) -> str:
        gain, epsilon = self.weights[f"{name}.weight"], self.config.get("layer_norm_epsilon", 1e-6)
        return graph.apply("SimplifiedLayerNormalization", value, gain, axis=-1, epsilon=epsilon)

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
        return {"positions": self._sinusoids(0, self.config["d_model"] // 2)}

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

    def _norm(self, graph: Graph, value: str, name: str) -> str:
        gain, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return graph.apply("LayerNormalization", value, gain, bias, epsilon=1e-5)

    def _final_norm(self, side: str) -> str:
        return f"{side}.layer_norm"

    def _activation(self) -> str:
        return str(self.config["activation_function"])


class M2M100(Marian):
    """Fan et al. (2021). It normalises first, and counts positions as fairseq does."""

    normalises_first = True

    def tables(self) -> dict[str, Floats]:
        first, steps = self.config["pad_token_id"] + 1, self.config["d_model"] // 2 - 1
        return {"positions": self._sinusoids(first, steps)}


ARCHITECTURES: dict[str, type[Transformer]] = {
    "t5": T5,
    "mt5": T5,
    "marian": Marian,
    "m2m_100": M2M100,
}
