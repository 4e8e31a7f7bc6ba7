"""The cat's network: residual blocks with no normalisation, which keeps int8 simple and fast."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.go.ai.features import FACTS, OWN_KOMI, PLANES, POINTS_PER_UNIT

BLOCKS = 6
CHANNELS = 64
HEAD_CHANNELS = 32
OUTPUTS = ("policy", "win", "score", "ownership")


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
    def __init__(self, inputs: int) -> None:
        super().__init__(inputs, CHANNELS, 3, padding=1)

    def forward(self, planes: Tensor) -> Tensor:
        if planes.dtype == torch.float32 or self.bias is None:
            return super().forward(planes)
        weight, bias = self.weight.bfloat16(), self.bias.bfloat16()
        convolved: Tensor = ForwardOnlyConvolution.apply(planes, weight)
        return convolved + bias[:, None, None]


def summarise(planes: Tensor, facts: Tensor) -> Tensor:
    means = functional.layer_norm(planes.mean((2, 3)).float(), [CHANNELS])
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

    def __init__(self, *, is_pooled: bool) -> None:
        super().__init__()
        self.first, self.second = Convolution(CHANNELS), Convolution(CHANNELS)
        self.from_pool = nn.Linear(CHANNELS + FACTS, CHANNELS) if is_pooled else None
        nn.init.zeros_(self.second.weight)
        self.dead_unit_loss = torch.zeros(())

    def forward(self, trunk: Tensor, facts: Tensor) -> Tensor:
        inner = self.first(trunk)
        if self.training:
            self.dead_unit_loss = dead_unit_loss(inner)
        change = self.second(inner.relu())
        if self.from_pool is not None:
            bias = self.from_pool(summarise(trunk, facts)).tanh()
            change = change + bias.to(change.dtype)[:, :, None, None]
        return functional.relu(trunk + change)


class Student(nn.Module):
    """Returns policy logits (pass last), the win logit, score / 20 and ownership.

    The trunk runs in the type of `planes`, and the heads always in float32.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stem, self.from_facts = Convolution(PLANES), nn.Linear(FACTS, CHANNELS)
        self.blocks = nn.ModuleList(Block(is_pooled=index % 2 == 1) for index in range(BLOCKS))
        self.local = nn.Linear(CHANNELS, HEAD_CHANNELS)
        self.per_point = nn.Linear(HEAD_CHANNELS, 2)
        self.whole_board = nn.Sequential(
            nn.Linear(CHANNELS + FACTS + HEAD_CHANNELS + 2, 64), nn.LeakyReLU(0.1), nn.Linear(64, 3)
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
        summary = [summarise(trunk, facts), local.amax(1) / 16, count / 4, (2 * count).tanh()]
        passing, win, correction = self.whole_board(torch.cat(summary, 1)).unbind(1)
        policy = torch.cat([policy, 4 * passing[:, None]], 1)
        return policy, win + 2 * count[:, 0], count[:, 0] + correction, ownership
