"""Runs a KataGo network for its labels: in ONNX Runtime on a processor, in PyTorch on a GPU."""

from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor
from torch.nn import functional

from engine.core.onnx import open_model
from engine.go.ai.katago.model import read_model

Teacher = Callable[[Tensor, Tensor], Sequence[Tensor]]  # From planes and facts to the four labels.


def open_teacher(path: Path, device: torch.device) -> Teacher:
    if device.type != "cpu":
        return TorchGraph(read_model(path, is_quantized=False), device, torch.float16)
    model = open_model(read_model(path).SerializeToString())

    def teach(planes: Tensor, facts: Tensor) -> list[Tensor]:
        inputs = {"planes": planes.float().numpy(), "facts": facts.numpy()}
        return [torch.from_numpy(label) for label in model.run(None, inputs)]

    return teach


def _gather(x: Tensor, places: Tensor, axis: int = 0) -> Tensor:
    return x[(slice(None),) * (axis % x.ndim) + (places,)]


def _rotate(x: Tensor, _start: Tensor, cosines: Tensor, sines: Tensor, interleaved: int) -> Tensor:
    even, odd = x.unflatten(-1, (-1, 2)).unbind(-1)
    turned = (even * cosines).addcmul_(odd, sines, value=-1), (even * sines).addcmul_(odd, cosines)
    return torch.stack(turned, -1).flatten(-2)


def _attend(*parts: Tensor, num_heads: int) -> Tensor:
    queries, keys, values = (x.unflatten(-1, (num_heads, -1)).transpose(1, 2) for x in parts)
    return functional.scaled_dot_product_attention(queries, keys, values).transpose(1, 2).flatten(2)


# Only those that engine/go/ai/katago writes in floats, and only in the ways that it uses them.
OPERATORS: dict[str, Callable[..., Tensor]] = {
    "Add": torch.add,
    "Cast": lambda x, to: x.float() if to == onnx.TensorProto.FLOAT else x.long(),
    "Concat": lambda *parts, axis: torch.cat(parts, axis),
    "Cos": torch.cos,
    "Div": torch.div,
    "Flatten": lambda x: x.flatten(1),
    "Gather": _gather,
    "Identity": lambda x: x,
    "MatMul": torch.matmul,
    "Mish": functional.mish,
    "Mul": torch.mul,
    "MultiHeadAttention": _attend,
    "Pad": lambda x, pads, _zero: functional.pad(x, pads.view(2, -1).T.flip(0).flatten().tolist()),
    "Range": torch.arange,
    "ReduceMax": lambda x, axes: x.amax(axes.tolist(), keepdim=True),
    "ReduceMean": lambda x, axes, keepdims=1: x.mean(axes.tolist(), keepdim=bool(keepdims)),
    "Relu": torch.relu,
    "Reshape": lambda x, shape: x.reshape([n or x.shape[i] for i, n in enumerate(shape.tolist())]),
    "RotaryEmbedding": _rotate,
    "Shape": lambda x: torch.tensor(x.shape),
    "Sigmoid": torch.sigmoid,
    "SimplifiedLayerNormalization": lambda x, gains, epsilon: functional.rms_norm(
        x, gains.shape, gains, epsilon
    ),
    "Sin": torch.sin,
    "Softmax": lambda x: x.softmax(-1),
    "Sqrt": torch.sqrt,
    "Squeeze": lambda x, axes: x.squeeze(axes.tolist()),
    "Sub": torch.sub,
    "Tanh": torch.tanh,
    "Transpose": lambda x, perm: x.permute(perm),
    "Unsqueeze": lambda x, axes: reduce(torch.unsqueeze, axes.tolist(), x),
}


class TorchGraph:
    """Runs an ONNX model on any device, in any type of float.

    What follows from the weights and the inputs' shape alone is worked out once for each shape,
    exactly, on the processor.
    """

    def __init__(self, model: onnx.ModelProto, device: torch.device, kind: torch.dtype) -> None:
        self._device, self._kind = device, kind
        self._outputs = [output.name for output in model.graph.output]
        self._weights = {
            each.name: torch.tensor(numpy_helper.to_array(each)) for each in model.graph.initializer
        }
        self._nodes = [
            (node.op_type, list(node.input), node.output[0], _attributes(node))
            for node in model.graph.node
        ]
        self._last_readers = {name: node[2] for node in self._nodes for name in node[1]}
        self._constants: dict[torch.Size, tuple[dict[str, Tensor], dict[str, Tensor]]] = {}

    def _placed(self, x: Tensor) -> Tensor:
        if x.is_floating_point():
            return x.to(self._device, self._kind)
        return x.to(self._device) if x.ndim > 1 else x  # Shapes and axes are read by Python.

    def __call__(self, planes: Tensor, facts: Tensor) -> list[Tensor]:
        exact, placed = self._constants.setdefault(planes.shape, (dict(self._weights), {}))
        live = {"planes": planes.to(self._kind), "facts": facts.to(self._kind)}
        for operator, inputs, output, attributes in self._nodes:
            if output in exact:
                continue
            if operator == "Shape" or all(name in exact for name in inputs):
                operands = (exact[name] if name in exact else live[name] for name in inputs)
                exact[output] = OPERATORS[operator](*operands, **attributes)
                continue
            for name in inputs:
                if name in exact and name not in placed:
                    placed[name] = self._placed(exact[name])
            operands = (placed[name] if name in placed else live[name] for name in inputs)
            live[output] = OPERATORS[operator](*operands, **attributes)
            for name in inputs:
                if self._last_readers[name] == output:
                    live.pop(name, None)
        return [live[name].float() for name in self._outputs]


def _attributes(node: onnx.NodeProto) -> dict[str, Any]:
    return {each.name: helper.get_attribute_value(each) for each in node.attribute}
