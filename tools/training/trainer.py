"""Gradient steps, and the checkpoint that lets them stop and go on."""

import io
from collections.abc import Iterable
from pathlib import Path

import torch
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from engine.core.files import write_atomically
from tools.training.muon import Muon
from tools.training.student import Convolution

LEARNING_RATE = 0.002
ADAM_SHARE = 0.3  # At the full rate, biases swamp whole layers.
WARM_UP_STEPS = 60
SETTLING_STEPS = 2500  # The rate falls with the root of the steps past this.
COOLING_SHARE = 0.3  # In this last part of the time it falls to nothing, and the weights settle.
AVERAGE_DECAY = 0.998


class Trainer:
    """Holds the student and a moving average of its weights, which plays better and is shipped."""

    def __init__(self, checkpoint: Path, student: torch.nn.Module) -> None:
        self._checkpoint, self._student = checkpoint, student
        self.steps, self.cpu_seconds = 0, 0.0
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            self._student.load_state_dict(saved["weights"])
            self.steps, self.cpu_seconds = saved["steps"], saved["cpu_seconds"]
        self._first_step = self.steps
        self._average = AveragedModel(
            self._student, multi_avg_fn=get_ema_multi_avg_fn(AVERAGE_DECAY)
        )

        learning = [p for p in student.parameters() if p.requires_grad]
        convolutions = (m for m in student.modules() if isinstance(m, Convolution))
        kernels = [m.weight for m in convolutions if m.weight.requires_grad]
        others = [p for p in learning if all(p is not k for k in kernels)]
        self._muon = Muon(kernels)
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)

    @property
    def averaged(self) -> torch.nn.Module:
        return self._average.module.eval()

    def step(self, losses: Iterable[Tensor], share_left: float) -> None:
        """Learn from the sum of the losses, with that share of the training time left."""
        self._student.zero_grad()
        for loss in losses:
            loss.backward()
        torch.nn.utils.clip_grad_norm_(self._student.parameters(), 5.0)
        self.steps += 1
        warmth = min(1.0, (self.steps - self._first_step) / WARM_UP_STEPS)
        warmth = min(warmth, share_left / COOLING_SHARE)
        rate = LEARNING_RATE * warmth / (1 + self.steps / SETTLING_STEPS) ** 0.5
        self._muon.step(rate)
        self._adam.param_groups[0]["lr"] = rate * ADAM_SHARE
        self._adam.step()
        self._average.update_parameters(self._student)

    def save(self) -> None:
        weights = self.averaged.state_dict()
        content = io.BytesIO()
        torch.save(
            {"weights": weights, "steps": self.steps, "cpu_seconds": self.cpu_seconds}, content
        )
        write_atomically(self._checkpoint, content.getvalue())
