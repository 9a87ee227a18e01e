"""The noise of training. It follows torch's seed, and is the same for every backend."""

import torch
from torch import Tensor

from spipollnet.arrays import Floats
from spipollnet.fits.kernels.operations import standard_normal


def noise(rows: int, columns: int) -> Floats:
    return standard_normal(int(torch.randint(2**62, ())), rows, columns)


def noise_like(matrix: Tensor) -> Tensor:
    return torch.from_numpy(noise(*matrix.shape)).to(matrix)
