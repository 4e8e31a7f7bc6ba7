"""Two more blocks on a frozen copy of our own network, which turn its opinion into a person's."""

import torch
from torch import Tensor, nn

from engine.go.ai.features import PLANES
from engine.go.ai.imitation import TERMS, UNTHINKABLE
from tools.training.student import Block, Convolution, Network, Student

BLOCKS = 2


class Imitator(Network):
    """Returns a map of logits for each of the rank's terms, in reading order and with no pass.

    The frozen student knows every board size, and the new blocks see only a few points around.
    That is how what is learnt on 9x9 carries over.
    """

    def __init__(self, student: Student) -> None:
        super().__init__()
        self.student = student.requires_grad_(False).eval()
        self.shape, channels = student.shape, student.shape.channels
        self.stem = Convolution(PLANES + 1, channels)
        self.blocks = nn.ModuleList(Block(channels, is_pooled=False) for _ in range(BLOCKS))
        self.maps = nn.Linear(channels, TERMS)
        self.trust = nn.Parameter(torch.tensor([0.7, 0.1, 0.0]))  # In the student, by term.
        nn.init.zeros_(self.maps.weight)

    def forward(self, planes: Tensor, facts: Tensor) -> Tensor:
        trunk = self.student.trunk(planes, facts)
        policy = self.student.heads(trunk, facts)[0][:, None, :-1]
        merit = (policy - policy.amax(2, keepdim=True)).clamp(min=UNTHINKABLE)
        seen = (1 - merit / UNTHINKABLE).to(planes.dtype).view_as(planes[:, :1])
        trunk = (trunk / 2 + self.stem(torch.cat([planes, seen], 1))).relu()
        for block in self.blocks:
            trunk = block(trunk, facts)
        maps: Tensor = self.maps(trunk.flatten(2).transpose(1, 2).float())
        return maps.transpose(1, 2) + self.trust[:, None] * merit
