"""Turns a PyTorch network into an int8 ONNX file."""

import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn

import engine.core.onnx  # noqa: F401  Switches telemetry off, so it comes before onnxruntime.
from engine.core.files import write_atomically
from engine.go.ai.features import Floats

# isort: split
from onnxruntime import quantization


class Calibration(quantization.CalibrationDataReader):
    def __init__(self, batches: Sequence[tuple[Floats, Floats]]) -> None:
        self._batches = iter({"planes": planes, "facts": facts} for planes, facts in batches)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self._batches, None)


def export(
    network: nn.Module, outputs: Sequence[str], batches: Sequence[tuple[Floats, Floats]], path: Path
) -> None:
    """Write `network` for any board size, with the value ranges that `batches` reach."""
    example = tuple(torch.from_numpy(inputs) for inputs in batches[0])
    axes = {"planes": {0: "batch", 2: "size", 3: "size"}, "facts": {0: "batch"}}
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        floats, draft = Path(folder) / "float.onnx", Path(folder) / "int8.onnx"
        torch.onnx.export(
            network,
            example,
            floats,
            input_names=list(axes),
            output_names=list(outputs),
            dynamic_axes=axes,
            dynamo=False,
        )
        quantization.quantize_static(
            floats,
            draft,
            Calibration(batches),
            op_types_to_quantize=["Conv"],
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # Without it, int8 sums saturate on x86 before VNNI.
        )
        write_atomically(path, draft.read_bytes())
