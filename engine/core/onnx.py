"""The one door to ONNX Runtime, which uploads telemetry unless told not to before its import."""

import os
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # The build for Windows ignores the variable.


def open_model(model: Path | bytes, threads: int = 1) -> onnxruntime.InferenceSession:
    """Load a model whose threads sleep between calls."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
