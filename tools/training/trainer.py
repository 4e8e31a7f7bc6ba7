"""Gradient steps, and the checkpoint that lets them stop and go on."""

import io
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from engine.core.files import write_atomically
from tools.training.muon import Muon
from tools.training.replay_buffer import Batch
from tools.training.student import Convolution, Student

LEARNING_RATE = 0.002
ADAM_SHARE = 0.3  # At the full rate, biases swamp whole layers.
WARM_UP_STEPS = 60
SETTLING_STEPS = 2500  # The rate falls with the root of the steps past this.
COOLING_SHARE = 0.3  # In this last part of the time it falls to nothing, and the weights settle.
AVERAGE_DECAY = 0.998
LOSS_WEIGHTS = {"policy": 1.0, "win": 0.5, "score": 0.5, "ownership": 5.0, "dead_units": 0.1}


def losses(student: Student, batch: Batch, trunk_type: torch.dtype) -> dict[str, Tensor]:
    policy, win, score, ownership = student(batch.planes.to(trunk_type), batch.facts)
    return {
        "policy": functional.kl_div(
            policy.log_softmax(1), batch.policy.softmax(1), reduction="batchmean"
        ),
        "win": functional.binary_cross_entropy_with_logits(win, batch.win.sigmoid()),
        "score": functional.smooth_l1_loss(score, batch.score, beta=0.25),
        "ownership": functional.mse_loss(ownership, batch.ownership),
        "dead_units": sum(block.dead_unit_loss for block in student.blocks),
    }


class Trainer:
    """Holds the student and a moving average of its weights, which plays better and is shipped."""

    def __init__(self, checkpoint: Path, trunk_type: torch.dtype) -> None:
        self._checkpoint, self._trunk_type = checkpoint, trunk_type
        self._student = Student()
        self.steps, self.cpu_seconds = 0, 0.0
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            self._student.load_state_dict(saved["weights"])
            self.steps, self.cpu_seconds = saved["steps"], saved["cpu_seconds"]
        self._first_step = self.steps
        self._average = AveragedModel(
            self._student, multi_avg_fn=get_ema_multi_avg_fn(AVERAGE_DECAY)
        )

        kernels = [m.weight for m in self._student.modules() if isinstance(m, Convolution)]
        others = [p for p in self._student.parameters() if all(p is not k for k in kernels)]
        self._muon = Muon(kernels)
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)

    @property
    def averaged(self) -> torch.nn.Module:
        return self._average.module.eval()

    def step(self, batches: list[Batch], share_left: float) -> dict[str, float]:
        """Learn from one batch of each board size. Return the losses of the last."""
        self._student.zero_grad()
        for batch in batches:
            parts = losses(self._student, batch, self._trunk_type)
            total = torch.stack([LOSS_WEIGHTS[name] * part for name, part in parts.items()]).sum()
            (total * batch.ownership.numel() / 7000).backward()
        torch.nn.utils.clip_grad_norm_(self._student.parameters(), 5.0)
        self.steps += 1
        warmth = min(1.0, (self.steps - self._first_step) / WARM_UP_STEPS)
        warmth = min(warmth, share_left / COOLING_SHARE)
        rate = LEARNING_RATE * warmth / (1 + self.steps / SETTLING_STEPS) ** 0.5
        self._muon.step(rate)
        self._adam.param_groups[0]["lr"] = rate * ADAM_SHARE
        self._adam.step()
        self._average.update_parameters(self._student)
        return {name: part.item() for name, part in parts.items()}

    def save(self) -> None:
        weights = self.averaged.state_dict()
        content = io.BytesIO()
        torch.save(
            {"weights": weights, "steps": self.steps, "cpu_seconds": self.cpu_seconds}, content
        )
        write_atomically(self._checkpoint, content.getvalue())
