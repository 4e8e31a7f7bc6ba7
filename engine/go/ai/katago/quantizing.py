"""Puts a KataGo model's weights into eight bits."""

from pathlib import Path

import onnx

from engine.core.onnx import quantize

SMALLEST_MATRIX = 96 * 96  # Smaller ones, as in the heads, cost little and lose the most.


def write_quantized(model: onnx.ModelProto, path: Path) -> None:
    """Write the model with its large matrix products in eight bits."""
    large = {w.name for w in model.graph.initializer if len(w.raw_data) >= 4 * SMALLEST_MATRIX}
    quantize(
        model,
        path,
        op_types_to_quantize=["MatMul"],
        nodes_to_quantize=[node.name for node in model.graph.node if large & set(node.input)],
        per_channel=True,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
