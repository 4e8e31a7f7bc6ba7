"""Turns a PyTorch network into an int8 ONNX file."""

import logging
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn

import engine.core.onnx  # noqa: F401  Switches telemetry off, so it comes before onnxruntime.
from engine.core.files import write_atomically
from engine.go.ai.features import Floats

# isort: split
from onnxruntime import quantization

WEIGHT_STEPS = 64  # Either side of zero. With more, int8 sums saturate on x86 before VNNI.


class Calibration(quantization.CalibrationDataReader):
    def __init__(self, batches: Sequence[tuple[Floats, Floats]]) -> None:
        self._batches = iter({"planes": planes, "facts": facts} for planes, facts in batches)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self._batches, None)


@torch.no_grad()
def _rounded(network: nn.Module, batches: Sequence[tuple[Floats, Floats]]) -> nn.Module:
    """Return a copy whose kernels are whole steps, with biases that make up the mean loss.

    The lead is a sum over the board, so it suffers most from errors that all points share.
    """
    network, means = deepcopy(network), defaultdict[nn.Module, list[Tensor]](list)
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
    for layer in layers:
        layer.register_forward_pre_hook(lambda m, seen: means[m].append(seen[0].mean((0, 2, 3))))
    for batch in batches:
        network(*map(torch.from_numpy, batch))
    for layer in layers:
        assert layer.bias is not None
        layer._forward_pre_hooks.clear()
        steps = layer.weight.abs().amax((1, 2, 3), keepdim=True).clamp(1e-9) / WEIGHT_STEPS
        lost = layer.weight - (layer.weight / steps).round() * steps
        layer.weight -= lost
        layer.bias += lost.sum((2, 3)) @ torch.stack(means[layer]).mean(0)
    return network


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
            _rounded(network, batches),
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
            reduce_range=True,
        )
        write_atomically(path, draft.read_bytes())
