"""How far the student is from its teacher's labels."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tools.training.replay_buffer import Batch
from tools.training.student import dead_units

WEIGHTS = {"policy": 1.0, "win": 1.0, "score": 1.2, "ownership": 6.0, "dead_units": 0.1}


def losses(student: nn.Module, batch: Batch) -> dict[str, Tensor]:
    policy, win, score, ownership = student(batch.planes, batch.facts)
    return {
        "policy": functional.kl_div(
            policy.log_softmax(1), batch.policy.softmax(1), reduction="batchmean"
        ),
        "win": functional.binary_cross_entropy_with_logits(win, batch.win.sigmoid()),
        "score": functional.smooth_l1_loss(score, batch.score, beta=0.1),
        "ownership": functional.mse_loss(ownership, batch.ownership),
        "dead_units": dead_units(student),
    }


def total(parts: dict[str, Tensor]) -> Tensor:
    return torch.stack([WEIGHTS[name] * part for name, part in parts.items()]).sum()
