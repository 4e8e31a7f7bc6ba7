"""The one door to ONNX Runtime, which uploads telemetry unless told not to before its import."""

import logging
import os
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # The build for Windows ignores the variable.


def open_model(path: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    """Load a model whose threads sleep between calls."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def quantize(model: Any, path: Path, **options: Any) -> None:
    """Write an ONNX model with unsigned eight-bit weights, as `quantize_dynamic` does."""
    from onnxruntime import quantization  # Here, since it is slow to load and play needs none.

    logging.disable(logging.WARNING)
    quantization.quantize_dynamic(model, path, weight_type=quantization.QuantType.QUInt8, **options)
