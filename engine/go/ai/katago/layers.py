"""KataGo's layers. Each method reads its weights from the file, and applies them to a tensor.

Tensors are batch, row, column and channel. A value for the whole board has one row and one column.
"""

from typing import Any

import numpy as np
import onnx

from engine.core.translation import _
from engine.go.ai.features import Floats
from engine.go.ai.katago.graph import RUNTIME, Tensor
from engine.go.ai.katago.reader import Reader
from engine.go.ai.network_files import BadNetwork
from engine.go.board import MAX_SIZE

BOARD_AXES = [1, 2]
TINY = 1e-6
_GRID = np.indices((MAX_SIZE, MAX_SIZE), float).reshape(2, -1).T  # Each point's row and column.
NAMES_ACTIVATIONS = 11  # The first format version that has more than ReLU.


def silu(x: Tensor) -> Tensor:
    return x * x.then("Sigmoid")


def joined(*parts: Tensor) -> Tensor:
    return parts[0].then("Concat", *parts[1:], axis=-1)


class Layers:
    def __init__(self, reader: Reader, version: int, planes: Tensor) -> None:
        self.reader, self._version = reader, version
        size = planes.then("Shape").channel(1).then("Cast", to=onnx.TensorProto.FLOAT)
        self._size, self.bigness = size, (size - 14.0) * 0.1
        lines = planes.graph.node("Range", 0.0, size, 1.0)
        self._columns = lines.then("Reshape", [1, -1, 1])
        self._rows = lines.then("Reshape", [-1, 1, 1])
        places = (self._rows * float(MAX_SIZE) + self._columns).then("Reshape", [-1])
        self._places = places.then("Cast", to=onnx.TensorProto.INT64)  # In _GRID.

    def convolution(self, x: Tensor) -> Tensor:
        height, width, inputs, outputs, *dilations = self.reader.header(6)
        weights = self.reader.array(height, width, inputs, outputs)
        if height == width == 1:
            return x.times(weights[0, 0])
        reach = np.array([height // 2, width // 2]) * dilations
        offsets = np.indices((height, width)).reshape(2, -1).T * dilations

        def patches(board: Tensor, zero: Any) -> Tensor:
            """Put each point's neighbours side by side, so that convolving is one product."""
            padded = board.then("Pad", [0, *reach, 0] * 2, zero).then("Reshape", [0, -1, inputs])
            rows, columns = self._rows + offsets[:, 0] * 1.0, self._columns + offsets[:, 1] * 1.0
            places = rows * (self._size + 2.0 * reach[1]) + columns
            around = padded.then("Gather", places.then("Cast", to=onnx.TensorProto.INT64), axis=1)
            return around.then("Reshape", [0, 0, 0, -1])

        return x.times(weights.reshape(-1, outputs), patches)

    def matrix(self) -> Floats:
        return self.reader.array(*self.reader.header(2))

    def bias(self) -> Floats:
        return self.reader.array(*self.reader.header(1))

    def activation(self, x: Tensor) -> Tensor:
        self.reader.word()
        kind = self.reader.word() if self._version >= NAMES_ACTIVATIONS else "ACTIVATION_RELU"
        match kind.removeprefix("ACTIVATION_"):
            case "IDENTITY":
                return x
            case "RELU":
                return x.then("Relu")
            case "MISH":
                return x.then("Mish")
            case "SILU":
                return silu(x)
        raise BadNetwork(_("its activation, {kind}, is not supported").format(kind=kind))

    def activated_norm(self, x: Tensor) -> Tensor:
        """Apply a batch norm, and the activation that always follows it."""
        (channels,), epsilon = self.reader.header(1), self.reader.number()
        has_scale, has_bias = self.reader.integers(2)
        mean, variance = self.reader.array(channels), self.reader.array(channels)
        scale = (self.reader.array(channels) if has_scale else 1) / np.sqrt(variance + epsilon)
        bias = self.reader.array(channels) if has_bias else 0
        return self.activation(x * scale + (bias - mean * scale))

    def activated_rms_norm(self, x: Tensor) -> Tensor:
        """Apply the norm that ends a transformer's trunk, and its activation."""
        (channels,), epsilon = self.reader.header(1), self.reader.number()
        is_spatial, group = self.reader.integers(2)
        if group:
            raise BadNetwork(_("its norm is taken over groups of channels, which is not supported"))
        square = (x * x).then("ReduceMean", [*BOARD_AXES, 3] if is_spatial else [3])
        normed = x.then("Div", (square + epsilon).then("Sqrt"))
        return self.activation(normed * self.reader.array(channels) + self.reader.array(channels))

    def _gains(self) -> tuple[Floats, float]:
        """Return the gains and the epsilon of a norm over each point's channels."""
        (channels,), epsilon = self.reader.header(1), self.reader.number()
        return self.reader.array(channels), epsilon

    def pooled(self, x: Tensor) -> Tensor:
        mean = x.then("ReduceMean", BOARD_AXES)
        return joined(mean, mean * self.bigness, x.then("ReduceMax", BOARD_AXES))

    def blocks(self, x: Tensor, count: int) -> Tensor:
        kinds = {
            "ordinary_block": self._ordinary,
            "gpool_block": self._pooling,
            "nested_bottleneck_block": self._bottleneck,
            "transformer_attention_block": self._attention,
            "transformer_ffn_block": self._feed_forward,
        }
        for _block in range(count):
            if (kind := self.reader.word()) not in kinds:
                raise BadNetwork(_("its kind of block, {kind}, is not supported").format(kind=kind))
            self.reader.word()
            x = x + kinds[kind](x)
        return x

    def _ordinary(self, x: Tensor) -> Tensor:
        return self.convolution(self.activated_norm(self.convolution(self.activated_norm(x))))

    def _pooling(self, x: Tensor) -> Tensor:
        entry = self.activated_norm(x)
        local, whole = self.convolution(entry), self.activated_norm(self.convolution(entry))
        return self.convolution(self.activated_norm(local + self.pooled(whole) @ self.matrix()))

    def _bottleneck(self, x: Tensor) -> Tensor:
        (count,) = self.reader.integers(1)
        # In eight bits, this one layer would nearly double the error of the lead.
        with x.graph.in_eight_bits(False):
            narrowed = self.convolution(self.activated_norm(x))
        inner = self.blocks(narrowed, count)
        return self.convolution(self.activated_norm(inner))

    def _feed_forward(self, x: Tensor) -> Tensor:
        if not self.reader.integers(3)[2]:
            raise BadNetwork(_("its feed-forward blocks have no gate, which is not supported"))
        gates, values = _projections(x, *self._gains(), self.matrix(), self.matrix())
        gated = silu(gates) * values
        if not x.graph.is_quantized:
            return gated @ self.matrix()
        # A few points far outweigh the rest, and would leave them only a few of the 256 steps.
        peaks = gated.then("Abs").then("ReduceMax", [-1]) + TINY
        return gated.then("Div", peaks).times(self.matrix()) * peaks

    def _attention(self, x: Tensor) -> Tensor:
        heads, key_heads, width, _, has_rotation, is_learnt = self.reader.integers(6)

        def for_each_head(shared: Floats) -> Floats:
            """Repeat the columns that a group of heads shares."""
            grouped = shared.reshape(len(shared), key_heads, -1)
            return grouped.repeat(heads // key_heads, 1).reshape(len(shared), -1)

        points, norm = x.then("Reshape", [0, -1, 1, 0]).then("Squeeze", [2]), self._gains()
        query, key, value = (
            self.matrix(),
            for_each_head(self.matrix()),
            for_each_head(self.matrix()),
        )
        output = self.matrix()
        queries, keys, values = _projections(points, *norm, query, key, value)
        if has_rotation:
            rates = self._learnt_rates() if is_learnt else self._fixed_rates(key_heads, width)
            by_column, by_row = for_each_head(rates)
            # The runtime works this table out once, for the largest board.
            table = x.graph.constant(_GRID).then("MatMul", np.array([by_row, by_column]))
            turns = [table.then(wave).then("Gather", self._places) for wave in ("Cos", "Sin")]
            queries, keys = _rotated(queries, *turns), _rotated(keys, *turns)
        mixed = queries.then("MultiHeadAttention", keys, values, num_heads=heads, domain=RUNTIME)
        return mixed.times(output).then("Reshape", x.then("Shape"))

    def _learnt_rates(self) -> Floats:
        """Return how fast each pair of channels turns: one row by column, and one by row."""
        return self.reader.array(*self.reader.header(3)).reshape(-1, 2).T

    def _fixed_rates(self, heads: int, width: int) -> Floats:
        """Return the same for a rotation whose first half follows rows, and its second columns."""
        self.reader.word()
        rates = self.reader.number() ** -np.linspace(0, 1, width // 4, endpoint=False)
        return np.tile(np.kron([[0, 1], [1, 0]], rates), heads).astype(np.float32)


def _projections(x: Tensor, gains: Floats, epsilon: float, *matrices: Floats) -> list[Tensor]:
    """Return the normed tensor times each matrix.

    Each channel's size is shared evenly between the two factors, so that both suit eight bits.
    """
    rows = np.sqrt((np.hstack(matrices) ** 2).mean(1))
    shift = np.sqrt((rows + TINY) / (abs(gains) + TINY))
    normed = x.then("SimplifiedLayerNormalization", gains * shift, epsilon=epsilon)
    return [normed.times(matrix / shift[:, None]) for matrix in matrices]


def _rotated(x: Tensor, cosines: Tensor, sines: Tensor) -> Tensor:
    """Turn each pair of channels by its angle, which tells attention where the points are."""
    return x.then("RotaryEmbedding", [0], cosines, sines, interleaved=1, domain=RUNTIME)
