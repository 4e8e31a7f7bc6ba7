"""Turns a KataGo network file into an ONNX model for any board size.

The model takes what `inputs.py` makes. Like our own network, it returns the policy's logits with
the pass last, the logit of winning, the lead over POINTS_PER_UNIT, and the ownership, all for the
side to move.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx

from engine.core.onnx import open_model
from engine.core.translation import _
from engine.go.ai.features import ENEMY, ON_BOARD, OWN, POINTS_PER_UNIT
from engine.go.ai.katago import inputs
from engine.go.ai.katago.graph import Graph, Tensor
from engine.go.ai.katago.layers import BOARD_AXES, Layers, joined
from engine.go.ai.katago.reader import FOREIGN, Reader
from engine.go.ai.network_files import BadNetwork

VERSIONS = range(8, 18)  # Earlier ones, from before 2020, take other inputs.
NAMES_SCALES, HAS_OPTIONS, HAS_HEAD_OPTIONS = 13, 15, 17  # The first versions that do.
USUAL_LEAD_SCALE = 20.0
WIDE = 128  # Channels.
WIN, LOSS, NO_RESULT = range(3)
LEAD = 2


def read_model(
    path: Path, report: Callable[[float], None] = lambda share: None, *, is_quantized: bool = True
) -> onnx.ModelProto:
    """Return the network, in eight bits or in floats, or raise BadNetwork.

    `report` is told now and then what share of the work is done.
    """
    reader = Reader(path, report)
    try:
        return _model(reader, is_quantized)
    except BadNetwork:
        raise
    except Exception as error:  # Its layers do not fit together, as numpy or the runtime has found.
        raise BadNetwork(_(FOREIGN)) from error


def _model(reader: Reader, is_quantized: bool) -> onnx.ModelProto:
    graph = Graph()
    version, *widths = reader.header(3)
    if version not in VERSIONS:
        is_old = version < VERSIONS[0]
        raise BadNetwork(
            _("its format, version {version}, is too old").format(version=version)
            if is_old
            else _("its format, version {version}, is too new").format(version=version)
        )
    if widths != [inputs.PLANES, inputs.FACTS]:
        raise BadNetwork(_(FOREIGN))
    scales = [reader.number() for _scale in range(7)] if version >= NAMES_SCALES else None
    if version >= HAS_OPTIONS and reader.integers(8)[0]:
        raise BadNetwork(_("it imitates players of a given rank, which is not supported"))

    planes = graph.input("planes", ["batch", inputs.PLANES, "size", "size"])
    planes = planes.then("Transpose", perm=[0, 2, 3, 1])
    facts = graph.input("facts", ["batch", inputs.FACTS]).then("Unsqueeze", BOARD_AXES)
    layers = Layers(reader, version, planes)
    trunk = _trunk(layers, version, planes, facts, is_quantized)
    policy = _policy_head(layers, version, trunk)
    win, lead, ownership = _value_head(layers, version, trunk, facts)
    score = lead * ((scales[3] if scales else USUAL_LEAD_SCALE) / POINTS_PER_UNIT)
    outputs = {"policy": policy, "win": win, "score": score, "ownership": ownership}
    _correct_rounding(graph, outputs)
    return graph.model(outputs)


def _correct_rounding(graph: Graph, outputs: dict[str, Tensor]) -> None:
    """Give each product back what rounding takes from it on average, on a board of random stones.

    The lead is an average over the board, so it suffers most from errors that all points share.
    """
    random = np.random.default_rng(0)
    planes = np.zeros((1, inputs.PLANES, 19, 19), np.float32)
    facts = np.zeros((1, inputs.FACTS), np.float32)
    stones = random.integers(8, size=(19, 19))
    planes[0, ON_BOARD], planes[0, OWN], planes[0, ENEMY] = 1, stones == 0, stones == 1
    operands = {f"operand{n}": each.operand for n, each in enumerate(graph.roundings)}
    model = open_model(graph.model(operands | outputs).SerializeToString())
    seen = model.run(None, {"planes": planes, "facts": facts})
    for rounding, operand in zip(graph.roundings, seen, strict=False):
        mean = operand.reshape(-1, operand.shape[-1]).mean(0)
        graph.constant(np.resize(mean, len(rounding.lost)) @ rounding.lost, rounding.bias)


def _trunk(
    layers: Layers, version: int, planes: Tensor, facts: Tensor, is_quantized: bool
) -> Tensor:
    blocks, width, *_inner = layers.reader.header(6)
    ends_in_rms_norm = version >= HAS_OPTIONS and layers.reader.integers(6)[0]
    # The heads, and a wide trunk's first layer, cost little and would lose the most.
    with planes.graph.in_eight_bits(is_quantized and width < WIDE):
        entry = layers.convolution(planes) + facts @ layers.matrix()
    with planes.graph.in_eight_bits(is_quantized):
        trunk = layers.blocks(entry, blocks)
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


def _value_head(
    layers: Layers, version: int, trunk: Tensor, facts: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    layers.reader.header(3 if version >= HAS_HEAD_OPTIONS else 0)
    local = layers.activated_norm(layers.convolution(trunk))
    mean, bigness = local.then("ReduceMean", BOARD_AXES, keepdims=0), layers.bigness
    whole = joined(mean, mean * bigness, mean * (bigness * bigness - 0.1))
    hidden = layers.activation(whole @ layers.matrix() + layers.bias())
    outcome = hidden @ layers.matrix() + layers.bias()
    scores = hidden @ layers.matrix() + layers.bias()
    ownership = layers.convolution(local).then("Flatten").then("Tanh")
    # With no superko a game can have no result, which counts as a lead of 0.
    may_cycle = facts.channel(inputs.BY_TERRITORY).then("Reshape", [-1])
    void = outcome.then("Softmax").channel(NO_RESULT) * may_cycle
    lead = scores.channel(LEAD) - scores.channel(LEAD) * void
    return outcome.channel(WIN) - outcome.channel(LOSS), lead, ownership
