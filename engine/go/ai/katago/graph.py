"""Writes an ONNX graph as arithmetic, so that a layer reads like its formula."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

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
        whole = np.rint(weights / steps)
        bias = self.graph.constant(np.zeros_like(steps))
        self.graph.roundings.append(Rounding(self, weights - whole * steps, bias))
        x, step, zero = self.graph.bytes_of(self)
        x, unsigned = gather(x, zero) if gather else x, (whole + ZERO).astype(np.uint8)
        factors = unsigned, step, steps, zero, np.uint8(ZERO)
        return x.then("MatMulIntegerToFloat", *factors, bias, domain=RUNTIME)

    def channel(self, index: int) -> "Tensor":
        """Return one entry of the last axis, without that axis."""
        return self.then("Gather", index, axis=-1)


class Rounding(NamedTuple):
    """What a product lost when its weights were put in eight bits."""

    operand: Tensor
    lost: Floats
    bias: Tensor  # A constant that is added to the product.


class Graph:
    def __init__(self) -> None:
        self.is_quantized = False
        self._bytes: dict[str, list[Tensor]] = {}
        self.roundings: list[Rounding] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._constants: dict[str, onnx.TensorProto] = {}
        self._nodes: list[onnx.NodeProto] = []

    @contextmanager
    def in_eight_bits(self, is_quantized: bool) -> Iterator[None]:
        """Choose how the products that are added meanwhile are worked out."""
        before, self.is_quantized = self.is_quantized, is_quantized
        yield
        self.is_quantized = before

    def input(self, name: str, shape: Sequence[int | str]) -> Tensor:
        self._inputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape))
        return Tensor(self, name)

    def node(self, operator: str, *inputs: Tensor | ArrayLike, **attributes: Any) -> Tensor:
        names, output = [self.constant(value).name for value in inputs], f"t{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], output, **attributes))
        return Tensor(self, output)

    def bytes_of(self, x: Tensor) -> list[Tensor]:
        """Return the tensor in eight bits, with its step and its zero. Its users share them."""
        if x.name not in self._bytes:
            names = [f"{x.name}_{part}" for part in ("bytes", "step", "zero")]
            self._nodes.append(helper.make_node("DynamicQuantizeLinear", [x.name], names))
            self._bytes[x.name] = [Tensor(self, name) for name in names]
        return self._bytes[x.name]

    def constant(self, value: Tensor | ArrayLike, replacing: Tensor | None = None) -> Tensor:
        if isinstance(value, Tensor):
            return value
        array, name = np.asarray(value), replacing.name if replacing else f"c{len(self._constants)}"
        kind = {"f": np.float32, "u": np.uint8, "i": np.int64}[array.dtype.kind]
        self._constants[name] = numpy_helper.from_array(array.astype(kind), name)
        return Tensor(self, name)

    def model(self, outputs: Mapping[str, Tensor]) -> onnx.ModelProto:
        named = [helper.make_node("Identity", [t.name], [name]) for name, t in outputs.items()]
        kinds = [helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, None) for n in outputs]
        graph = helper.make_graph(
            self._nodes + named, "network", self._inputs, kinds, list(self._constants.values())
        )
        opsets = [helper.make_opsetid(*opset) for opset in OPSETS.items()]
        return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
