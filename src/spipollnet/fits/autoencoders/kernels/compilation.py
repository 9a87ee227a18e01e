"""Compiling ahead of time what the default auto-encoders need. The rest waits for its use."""

import numpy as np
from scipy.sparse import csr_array

from spipollnet.fits.autoencoders.kernels import operations
from spipollnet.fits.vectors.noise import standard_normal


def compile_kernels() -> None:
    size = 3  # the code is the same for any
    links, z = csr_array(np.eye(size)), np.ones((size, size), np.float32)
    for operation in (operations.product, operations.round_trip):
        operation(links)(z)[1](z)
    operations.Normal(np.hstack([z, z]), z).pull_back(z, z, 1)
    operations.link_loss(links, "distance", 1)(z, z)
    operations.dependence(z)(z, z, z[0])
    standard_normal(0, size, size)
