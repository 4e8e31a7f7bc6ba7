"""Muon: momentum whose every step is made nearly orthogonal, so all directions learn alike.

PyTorch's own takes no convolution kernels, and its bfloat16 products took half of each step on Arm.
"""

import torch
from torch import Tensor

MOMENTUM = 0.95
WEIGHT_DECAY = 0.03
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Keller Jordan's coefficients.


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Return the matrix made nearly orthogonal.

    The iteration runs on the small Gram matrix, which is several times cheaper.
    """
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    gram = matrix @ matrix.T
    identity = product = torch.eye(len(gram))
    for _ in range(5):
        factor = linear * identity + cubic * gram + quintic * gram @ gram
        product, gram = factor @ product, factor @ gram @ factor
    return product @ matrix


class Muon:
    def __init__(self, kernels: list[Tensor]) -> None:
        self._velocities = {kernel: torch.zeros_like(kernel) for kernel in kernels}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, velocity in self._velocities.items():
            assert kernel.grad is not None
            velocity.lerp_(kernel.grad, 1 - MOMENTUM)
            update = _orthogonalised(kernel.grad.lerp(velocity, MOMENTUM).flatten(1))
            like_adam = 0.2 * update.shape[1] ** 0.5  # Lets one rate serve both optimisers.
            kernel.mul_(1 - rate * WEIGHT_DECAY).sub_(
                update.view_as(kernel), alpha=rate * like_adam
            )
