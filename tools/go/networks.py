"""The `--network` option of the Go tools."""

import argparse
from pathlib import Path

from engine.go.ai.loading import open_network
from engine.go.ai.network import Evaluator
from engine.go.ai.network_files import BUILT_IN, NetworkFile


def evaluator(name: str) -> Evaluator:
    path = Path(name)
    return Evaluator(path) if path.suffix == ".onnx" else open_network(NetworkFile.at(path), 1)


def add_network(parser: argparse.ArgumentParser) -> None:
    """Add an option that gives an evaluator with one thread."""
    about = "one of ours, *.onnx, or of KataGo's"
    parser.add_argument("--network", type=evaluator, default=str(BUILT_IN), help=about)
