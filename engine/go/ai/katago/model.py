"""Turns a KataGo network file into an ONNX model for any board size.

The model takes what `inputs.py` makes. Like our own network, it returns the policy's logits with
the pass last, the logit of winning, the lead over POINTS_PER_UNIT, and the ownership, all for the
side to move.
"""

from pathlib import Path

import onnx

from engine.go.ai.features import POINTS_PER_UNIT
from engine.go.ai.katago import inputs
from engine.go.ai.katago.graph import Graph, Tensor
from engine.go.ai.katago.layers import BOARD_AXES, Layers, joined
from engine.go.ai.katago.reader import FOREIGN, BadNetwork, Reader

VERSIONS = range(8, 18)  # Earlier ones, from before 2020, take other inputs.
NAMES_SCALES, HAS_OPTIONS, HAS_HEAD_OPTIONS = 13, 15, 17  # The first versions that do.
USUAL_LEAD_SCALE = 20.0
WIN, LOSS = 0, 1
LEAD = 2


def read_model(path: Path) -> onnx.ModelProto:
    """Return the network in floats. Raise BadNetwork, or OSError, if the file will not do."""
    reader, graph = Reader(path), Graph()
    version, *widths = reader.header(3)
    if version not in VERSIONS:
        age = "old" if version < VERSIONS[0] else "new"
        raise BadNetwork(f"its format, version {version}, is too {age}")
    if widths != [inputs.PLANES, inputs.FACTS]:
        raise BadNetwork(FOREIGN)
    scales = [reader.number() for _ in range(7)] if version >= NAMES_SCALES else None
    if version >= HAS_OPTIONS and reader.integers(8)[0]:
        raise BadNetwork("it imitates players of a given rank, which is not supported")

    planes = graph.input("planes", ["batch", inputs.PLANES, "size", "size"])
    planes = planes.then("Transpose", perm=[0, 2, 3, 1])
    facts = graph.input("facts", ["batch", inputs.FACTS]).then("Unsqueeze", BOARD_AXES)
    layers = Layers(reader, version, planes)
    trunk = _trunk(layers, version, planes, facts)
    policy = _policy_head(layers, version, trunk)
    win, lead, ownership = _value_head(layers, version, trunk)
    score = lead * ((scales[3] if scales else USUAL_LEAD_SCALE) / POINTS_PER_UNIT)
    return graph.model({"policy": policy, "win": win, "score": score, "ownership": ownership})


def _trunk(layers: Layers, version: int, planes: Tensor, facts: Tensor) -> Tensor:
    blocks = layers.reader.header(6)[0]
    ends_in_rms_norm = version >= HAS_OPTIONS and layers.reader.integers(6)[0]
    trunk = layers.blocks(layers.convolution(planes) + facts @ layers.matrix(), blocks)
    return layers.activated_rms_norm(trunk) if ends_in_rms_norm else layers.activated_norm(trunk)


def _policy_head(layers: Layers, version: int, trunk: Tensor) -> Tensor:
    layers.reader.header(4 if version >= HAS_HEAD_OPTIONS else 0)
    local = layers.convolution(trunk)
    whole = layers.pooled(layers.activated_norm(layers.convolution(trunk)))
    points = layers.convolution(layers.activated_norm(local + whole @ layers.matrix()))
    passing = whole @ layers.matrix()
    if version >= HAS_OPTIONS:
        passing = layers.activation(passing + layers.bias()) @ layers.matrix()
    return joined(points.channel(0).then("Flatten"), passing.channel(0).then("Flatten"))


def _value_head(layers: Layers, version: int, trunk: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    layers.reader.header(3 if version >= HAS_HEAD_OPTIONS else 0)
    local = layers.activated_norm(layers.convolution(trunk))
    mean, bigness = local.then("ReduceMean", BOARD_AXES, keepdims=0), layers.bigness
    whole = joined(mean, mean * bigness, mean * (bigness * bigness - 0.1))
    hidden = layers.activation(whole @ layers.matrix() + layers.bias())
    outcome = hidden @ layers.matrix() + layers.bias()
    scores = hidden @ layers.matrix() + layers.bias()
    ownership = layers.convolution(local).then("Flatten").then("Tanh")
    return outcome.channel(WIN) - outcome.channel(LOSS), scores.channel(LEAD), ownership
