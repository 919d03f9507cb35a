"""Writes the ONNX graph of a transformer, with 8-bit matrix products.

A value in the graph is known by its name. The fused operators are ONNX Runtime's own, and have
kernels for AVX2, VNNI and NEON.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper, numpy_helper

from redraft.neural.serving.checkpoint import Floats

INTEGERS = TensorProto.INT64
_RUNTIME = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "FastGelu", "QuickGelu"}
# Without VNNI, an x86 CPU adds two products in 16 bits, which weights up to 127 would overflow.
_LARGEST_WEIGHT = 64


class Graph:
    def __init__(self, *, exact: bool = False) -> None:
        """An `exact` graph keeps its weights as floats, so that it can be checked to the digit."""
        self._exact = exact
        self._proto = helper.make_graph([], "redraft", [], [])

    def input(self, name: str, type: int = TensorProto.FLOAT) -> str:
        self._proto.input.append(helper.make_tensor_value_info(name, type, None))
        return name

    def output(self, *values: str, type: int = TensorProto.FLOAT) -> None:
        for value in values:
            self._proto.output.append(helper.make_tensor_value_info(value, type, None))

    def apply(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """The result of an operator on values and constants. An input that is left out is ""."""
        return self.apply_for(1, operator, *inputs, **attributes)[0]

    def apply_for(
        self, results: int, operator: str, *inputs: str | NDArray[Any], **attributes: Any
    ) -> list[str]:
        """The same, for an operator with several results."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        outputs = [f"{operator}{len(self._proto.node)}.{n}" for n in range(results)]
        domain = _RUNTIME if operator in _FUSED else None
        node = helper.make_node(operator, names, outputs, domain=domain, **attributes)
        self._proto.node.append(node)
        return outputs

    def linear(self, value: str, weights: Floats, bias: Floats | None = None) -> str:
        """As torch's `Linear`. Each row of the weights is rounded with a scale of its own."""
        if self._exact:
            product = self.apply("MatMul", value, weights.T)
            return product if bias is None else self.apply("Add", product, bias)
        scales = np.maximum(weights.max(1), -weights.min(1)).clip(1e-20) / _LARGEST_WEIGHT
        scaled = weights / scales[:, None]
        rounded = np.rint(scaled, out=scaled).astype(np.int8).T
        biased: list[str | Floats] = [] if bias is None else ["", bias]
        return self.apply("DynamicQuantizeMatMul", value, rounded, scales, *biased)

    def model(self) -> ModelProto:
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(self._proto, ir_version=9, opset_imports=versions)

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._proto.initializer)}"
        self._proto.initializer.append(numpy_helper.from_array(values, name))
        return name
