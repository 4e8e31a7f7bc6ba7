"""The cat's network: residual blocks with no normalisation, which keeps int8 simple and fast."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.go.ai.features import FACTS, OWN_KOMI, PLANES, POINTS_PER_UNIT

HEAD_CHANNELS = 32
ATTENTION_WIDTH = 32  # Of each head.
OUTPUTS = ("policy", "win", "score", "ownership")


class Shape(NamedTuple):
    blocks: int
    channels: int
    attentions: int = 0


SHAPE = Shape(10, 64)


class Network(nn.Module):
    shape: Shape


class ForwardOnlyConvolution(torch.autograd.Function):
    """A 3x3 convolution whose gradients are forward convolutions too.

    On Arm, PyTorch has fast bfloat16 code for the forward direction alone: 131 GFLOPS on one
    core, where float32 training manages 34.
    """

    @staticmethod
    def forward(context: Any, planes: Tensor, weight: Tensor) -> Tensor:
        context.save_for_backward(planes, weight)
        return functional.conv2d(planes, weight, padding=1)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        (planes, weight), (gradient,) = context.saved_tensors, gradients
        to_planes = functional.conv2d(gradient, weight.transpose(0, 1).flip(2, 3), padding=1)
        to_weight = functional.conv2d(planes.transpose(0, 1), gradient.transpose(0, 1), padding=1)
        return to_planes, to_weight.transpose(0, 1)


class Convolution(nn.Conv2d):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs, 3, padding=1)

    def forward(self, planes: Tensor) -> Tensor:
        assert self.bias is not None
        weight, bias = self.weight.to(planes.dtype), self.bias.to(planes.dtype)
        if planes.dtype == torch.float32 or planes.is_cuda:
            return functional.conv2d(planes, weight, bias, padding=1)
        convolved: Tensor = ForwardOnlyConvolution.apply(planes, weight)
        return convolved + bias[:, None, None]


class Projection(nn.Linear):
    def __init__(self, channels: int) -> None:
        super().__init__(channels, channels, bias=False)

    def forward(self, points: Tensor) -> Tensor:
        return functional.linear(points, self.weight.to(points.dtype))


def summarise(planes: Tensor, facts: Tensor, channels: int) -> Tensor:
    means = functional.layer_norm(planes.mean((2, 3)).float(), [channels])
    return torch.cat([means / 2, facts], 1)


def dead_unit_loss(inner: Tensor) -> Tensor:
    """Return a loss for channels that are nearly always below zero.

    With no normalisation, the quickest way for a young block to stop adding noise is to switch all
    its ReLUs off, and they never come back.
    """
    spread, mean = torch.std_mean(inner[:3].float(), (0, 2, 3))
    return (-mean / (spread.detach() + 1e-3) - 1.2).relu().square().mean()


class Block(nn.Module):
    """Every other block also hears a summary of the whole board, for kos and who leads."""

    def __init__(self, channels: int, *, is_pooled: bool) -> None:
        super().__init__()
        self.first, self.second = Convolution(channels, channels), Convolution(channels, channels)
        self.from_pool = nn.Linear(channels + FACTS, channels) if is_pooled else None
        nn.init.zeros_(self.second.weight)
        self.dead_unit_loss = torch.zeros(())

    def forward(self, trunk: Tensor, facts: Tensor) -> Tensor:
        inner = self.first(trunk)
        if self.training:
            self.dead_unit_loss = dead_unit_loss(inner)
        change = self.second(inner.relu())
        if self.from_pool is not None:
            bias = self.from_pool(summarise(trunk, facts, self.first.in_channels)).tanh()
            change = change + bias.to(change.dtype)[:, :, None, None]
        return functional.relu(trunk + change)


def dead_units(network: nn.Module) -> Tensor:
    """Return the sum of the blocks' losses for dead units, as of the last step."""
    blocks = (each for each in network.modules() if isinstance(each, Block) and each.training)
    return torch.stack([block.dead_unit_loss for block in blocks]).sum()


class Attention(nn.Module):
    """Lets each point hear any other, such as the far end of its group.

    Queries and keys are turned by angles that grow with the row and the column, so that their
    product depends on how far apart two points are.
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.output = (Projection(channels) for _ in range(4))
        self.heads = channels // ATTENTION_WIDTH
        rates = torch.logspace(0, -1.5, ATTENTION_WIDTH // 2)
        self.rates = nn.Parameter(torch.randn(2, self.heads, 1, len(rates)) * rates)
        nn.init.zeros_(self.output.weight)

    def forward(self, trunk: Tensor, facts: Tensor) -> Tensor:
        points = trunk.permute(0, 2, 3, 1)
        normed = functional.layer_norm(points.flatten(1, 2), [self.query.in_features])
        queries, keys, values = (
            layer(normed).reshape(normed.shape[0], -1, self.heads, ATTENTION_WIDTH).transpose(1, 2)
            for layer in (self.query, self.key, self.value)
        )
        board = torch.ones_like(trunk[0, 0], dtype=torch.float32)
        rows, columns = (board.cumsum(axis).reshape(-1, 1) for axis in (0, 1))
        angles = rows * self.rates[0] + columns * self.rates[1]
        cosines, sines = angles.cos().to(trunk.dtype), angles.sin().to(trunk.dtype)

        def turned(x: Tensor) -> Tensor:
            a, b = x[..., : ATTENTION_WIDTH // 2], x[..., ATTENTION_WIDTH // 2 :]
            return torch.cat([a * cosines - b * sines, a * sines + b * cosines], -1)

        heard = functional.scaled_dot_product_attention(turned(queries), turned(keys), values)
        change = self.output(heard.transpose(1, 2).flatten(2)).reshape(points.shape)
        return functional.relu(trunk + change.permute(0, 3, 1, 2))


class Student(Network):
    """Returns policy logits (pass last), the win logit, score / 20 and ownership.

    The trunk runs in the type of `planes`, and the heads always in float32.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        blocks, channels, attentions = self.shape = shape
        self.stem, self.from_facts = Convolution(PLANES, channels), nn.Linear(FACTS, channels)
        self.blocks = nn.ModuleList(Block(channels, is_pooled=n % 2 == 1) for n in range(blocks))
        for n in range(attentions, 0, -1):
            self.blocks.insert(blocks * n // (attentions + 1), Attention(channels))
        self.local = nn.Linear(channels, HEAD_CHANNELS)
        self.per_point = nn.Linear(HEAD_CHANNELS, 2)
        self.whole_board = nn.Sequential(
            nn.Linear(channels + FACTS + HEAD_CHANNELS + 2, 64), nn.LeakyReLU(0.1), nn.Linear(64, 3)
        )

    def forward(self, planes: Tensor, facts: Tensor) -> tuple[Tensor, ...]:
        return self.heads(self.trunk(planes, facts), facts)

    def trunk(self, planes: Tensor, facts: Tensor) -> Tensor:
        bias = self.from_facts(facts).to(planes.dtype)
        trunk: Tensor = (self.stem(planes) + bias[:, :, None, None]).relu()
        for block in self.blocks:
            trunk = block(trunk, facts)
        return trunk

    def heads(self, trunk: Tensor, facts: Tensor) -> tuple[Tensor, ...]:
        points = trunk.permute(0, 2, 3, 1).flatten(1, 2).float()
        local = self.local(points).relu()
        policy, ownership = self.per_point(local).unbind(2)
        ownership = ownership.tanh()
        count = ownership.sum(1, keepdim=True) / POINTS_PER_UNIT + facts[:, OWN_KOMI, None]
        means = summarise(trunk, facts, self.local.in_features)
        summary = [means, local.amax(1) / 16, count / 4, (2 * count).tanh()]
        passing, win, correction = self.whole_board(torch.cat(summary, 1)).unbind(1)
        policy = torch.cat([policy, 4 * passing[:, None]], 1)
        return policy, win + 2 * count[:, 0], count[:, 0] + correction, ownership
