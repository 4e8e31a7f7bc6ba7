"""How far the student is from its teacher's labels."""

import torch
from torch import Tensor
from torch.nn import functional

from tools.training.replay_buffer import Batch
from tools.training.student import Student

WEIGHTS = {"policy": 1.0, "win": 0.5, "score": 0.5, "ownership": 5.0, "dead_units": 0.1}
POINTS_PER_STEP = 7000  # Over the batches of all three board sizes.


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


def total(parts: dict[str, Tensor], batch: Batch) -> Tensor:
    """Return the weighted sum of a batch's losses, in proportion to its share of a step."""
    weighted = torch.stack([WEIGHTS[name] * part for name, part in parts.items()])
    return weighted.sum() * batch.ownership.numel() / POINTS_PER_STEP
