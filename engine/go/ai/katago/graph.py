"""Writes an ONNX graph as arithmetic, so that a layer reads like its formula."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import helper, numpy_helper

from engine.go.ai.features import Floats

RUNTIME = "com.microsoft"  # The domain of ONNX Runtime's own operators.
OPSETS = {"": 18, RUNTIME: 1}
ZERO = 128  # Unsigned weights are faster on Arm, and cannot overflow on x86.
IR_VERSION = 9  # The oldest ONNX Runtime that we allow reads it.


@dataclass(frozen=True)
class Tensor:
    graph: "Graph"
    name: str

    def then(self, operator: str, *others: "Tensor | ArrayLike", **attributes: Any) -> "Tensor":
        """Return the result of an operator that takes this tensor first."""
        return self.graph.node(operator, self, *others, **attributes)

    def __add__(self, other: "Tensor | ArrayLike") -> "Tensor":
        return self.then("Add", other)

    def __sub__(self, other: "Tensor | ArrayLike") -> "Tensor":
        return self.then("Sub", other)

    def __mul__(self, other: "Tensor | ArrayLike") -> "Tensor":
        return self.then("Mul", other)

    def __matmul__(self, weights: Floats) -> "Tensor":
        return self.then("MatMul", weights)

    def times(
        self, weights: Floats, gather: Callable[["Tensor", Any], "Tensor"] | None = None
    ) -> "Tensor":
        """Return the product with a matrix, in eight bits if the graph is to use them.

        `gather` first rearranges this tensor, and is given the value that stands for 0 in it.
        """
        if not self.graph.is_quantized:
            return (gather(self, 0.0) if gather else self) @ weights
        steps = np.maximum(abs(weights).max(0), 1e-20) / (ZERO - 1)
        whole, zeros = (np.rint(weights / steps) + ZERO).astype(np.uint8), np.uint8(ZERO)
        x, step, zero = self.graph.bytes_of(self)
        x = gather(x, zero) if gather else x
        return x.then("MatMulIntegerToFloat", whole, step, steps, zero, zeros, domain=RUNTIME)

    def channel(self, index: int) -> "Tensor":
        """Return one entry of the last axis, without that axis."""
        return self.then("Gather", index, axis=-1)


class Graph:
    def __init__(self) -> None:
        self.is_quantized = False  # Whether the products added from now on are in eight bits.
        self._bytes: dict[str, list[Tensor]] = {}
        self._inputs: list[onnx.ValueInfoProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._nodes: list[onnx.NodeProto] = []

    def input(self, name: str, shape: Sequence[int | str]) -> Tensor:
        self._inputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape))
        return Tensor(self, name)

    def node(self, operator: str, *inputs: Tensor | ArrayLike, **attributes: Any) -> Tensor:
        names, output = [self._name_of(value) for value in inputs], f"t{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], output, **attributes))
        return Tensor(self, output)

    def bytes_of(self, x: Tensor) -> list[Tensor]:
        """Return the tensor in eight bits, with its step and its zero. Its users share them."""
        if x.name not in self._bytes:
            names = [f"{x.name}_{part}" for part in ("bytes", "step", "zero")]
            self._nodes.append(helper.make_node("DynamicQuantizeLinear", [x.name], names))
            self._bytes[x.name] = [Tensor(self, name) for name in names]
        return self._bytes[x.name]

    def _name_of(self, value: Tensor | ArrayLike) -> str:
        if isinstance(value, Tensor):
            return value.name
        array, name = np.asarray(value), f"c{len(self._constants)}"
        kind = {"f": np.float32, "u": np.uint8, "i": np.int64}[array.dtype.kind]
        self._constants.append(numpy_helper.from_array(array.astype(kind), name))
        return name

    def model(self, outputs: Mapping[str, Tensor]) -> onnx.ModelProto:
        named = [helper.make_node("Identity", [t.name], [name]) for name, t in outputs.items()]
        kinds = [helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, None) for n in outputs]
        graph = helper.make_graph(
            self._nodes + named, "network", self._inputs, kinds, self._constants
        )
        opsets = [helper.make_opsetid(*opset) for opset in OPSETS.items()]
        return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
