"""Writes an ONNX graph as arithmetic, so that a layer reads like its formula."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import helper, numpy_helper

RUNTIME = "com.microsoft"  # The domain of ONNX Runtime's own operators.
OPSETS = {"": 18, RUNTIME: 1}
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

    def __matmul__(self, other: "Tensor | ArrayLike") -> "Tensor":
        return self.then("MatMul", other)

    def channel(self, index: int) -> "Tensor":
        """Return one entry of the last axis, without that axis."""
        return self.then("Gather", index, axis=-1)


class Graph:
    def __init__(self) -> None:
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

    def _name_of(self, value: Tensor | ArrayLike) -> str:
        if isinstance(value, Tensor):
            return value.name
        array, name = np.asarray(value), f"c{len(self._constants)}"
        kind = np.float32 if array.dtype.kind == "f" else np.int64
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
