"""Muon: momentum whose every step is made nearly orthogonal, so all directions learn alike.

PyTorch's own takes no convolution kernels, and its bfloat16 products took half of each step on Arm.
"""

import torch
from torch import Tensor

MOMENTUM = 0.95
WEIGHT_DECAY = 0.08
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Keller Jordan's coefficients.


def _orthogonalised(matrices: Tensor) -> Tensor:
    """Return a stack of wide matrices, each made nearly orthogonal.

    The iteration runs on the small Gram matrix, which is several times cheaper.
    """
    linear, cubic, quintic = NEWTON_SCHULZ
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    gram = matrices @ matrices.mT
    identity = product = torch.eye(gram.shape[1], device=gram.device)
    for _ in range(5):
        factor = linear * identity + cubic * gram + quintic * gram @ gram
        product, gram = factor @ product, factor @ gram @ factor
    return product @ matrices


class Muon:
    """Steps all the kernels of one shape together, which spares a GPU many small calls."""

    def __init__(self, kernels: list[Tensor]) -> None:
        shapes = dict.fromkeys(kernel.shape for kernel in kernels)
        self._groups = [[each for each in kernels if each.shape == shape] for shape in shapes]
        self._velocities = [torch.zeros_like(torch.stack(group)) for group in self._groups]

    @torch.no_grad()
    def step(self, rate: Tensor) -> None:
        for kernels, velocities in zip(self._groups, self._velocities, strict=True):
            gradients = torch.stack([each.grad for each in kernels if each.grad is not None])
            velocities.lerp_(gradients, 1 - MOMENTUM)
            updates = _orthogonalised(gradients.lerp(velocities, MOMENTUM).flatten(2))
            like_adam = 0.2 * updates.shape[2] ** 0.5  # Lets one rate serve both optimisers.
            changes = (updates * (rate * like_adam)).view_as(gradients)
            torch._foreach_mul_(kernels, 1 - rate * WEIGHT_DECAY)
            torch._foreach_sub_(kernels, changes.unbind())
