"""The noise of training. It follows torch's seed, and is the same for every backend."""

import torch
from torch import Tensor

from spipollnet.fits.vectors.noise import standard_normal


def noise_seeds(count: int) -> list[int]:
    """For `standard_normal`."""
    return torch.randint(2**62, (count,)).tolist()


def noise_like(matrix: Tensor) -> Tensor:
    (seed,) = noise_seeds(1)
    return torch.from_numpy(standard_normal(seed, *matrix.shape)).to(matrix)
