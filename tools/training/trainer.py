"""Gradient steps, and the checkpoint that lets them stop and go on."""

import io
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor
from torch.optim.swa_utils import get_ema_multi_avg_fn

from engine.core.files import write_atomically
from tools.training.muon import Muon
from tools.training.student import Convolution, Network, Projection

LEARNING_RATE = 0.002
ADAM_SHARE = 0.3  # At the full rate, biases swamp whole layers.
WARM_UP_STEPS = 100
SETTLING_STEPS = 8000  # The rate falls with the root of the steps past this.
COOLING_SHARE = 0.5  # In this last part of the time it falls to nothing, and the weights settle.
AVERAGE_DECAY = 0.99


class Trainer:
    """Holds the student and a moving average of its weights, which plays better and is shipped."""

    def __init__(self, checkpoint: Path, student: Network) -> None:
        self._checkpoint, self.student = checkpoint, student
        self.steps, self.seconds = 0, 0.0
        if checkpoint.exists():
            saved = torch.load(checkpoint, "cpu")
            self.student.load_state_dict(saved["weights"])
            self.steps, self.seconds = saved["steps"], saved["seconds"]
        self._first_step = self.steps
        self.averaged = deepcopy(student).eval()
        self._pairs = list(self.averaged.parameters()), list(student.parameters())

        learning = [p for p in student.parameters() if p.requires_grad]
        layers = (m for m in student.modules() if isinstance(m, Convolution | Projection))
        kernels: list[Tensor] = [m.weight for m in layers if m.weight.requires_grad]
        others = [p for p in learning if all(p is not k for k in kernels)]
        self._muon = Muon(kernels)
        # The rates are tensors, so that a step which a GPU has recorded still follows them.
        self._rate, self._adam_rate = (torch.zeros((), device=others[0].device) for _ in range(2))
        self._adam = torch.optim.AdamW(
            others,
            self._adam_rate,
            betas=(0.9, 0.98),
            weight_decay=0.01,
            fused=True,
            capturable=self._rate.is_cuda,
        )

    def schedule(self, share_left: float) -> None:
        """Count a step and set its rate, with that share of the training time left."""
        self.steps += 1
        warmth = min(1.0, (self.steps - self._first_step) / WARM_UP_STEPS)
        warmth = min(warmth, share_left / COOLING_SHARE)
        rate = LEARNING_RATE * warmth / (1 + self.steps / SETTLING_STEPS) ** 0.5
        self._rate.fill_(rate)
        self._adam_rate.fill_(rate * ADAM_SHARE)

    def learn(self, loss: Tensor) -> None:
        self.student.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.student.parameters(), 5.0)
        self._muon.step(self._rate)
        self._adam.step()
        get_ema_multi_avg_fn(AVERAGE_DECAY)(*self._pairs, None)

    def save(self) -> None:
        saved = {"weights": self.averaged.state_dict(), "shape": tuple(self.student.shape)}
        content = io.BytesIO()
        torch.save(saved | {"steps": self.steps, "seconds": self.seconds}, content)
        write_atomically(self._checkpoint, content.getvalue())
