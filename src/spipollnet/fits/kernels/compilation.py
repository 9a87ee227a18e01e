"""Compiling ahead of time what most fits need."""

import numpy as np
import torch
from scipy.sparse import csr_array

from spipollnet.config.models import BvgaeSettings
from spipollnet.fits.kernels.fused import FusedBackend


def compile_kernels() -> None:
    backend, links = FusedBackend(), csr_array(np.eye(2))
    z = torch.ones(2, BvgaeSettings().latent_dimension, requires_grad=True)
    z = backend.product(links)(backend.round_trip(links)(z))
    loss = backend.link_loss(links, "distance", 1)(z, z) + backend.link_loss(links, "logit", 1)(
        z, z
    )
    (loss + backend.dependence(np.eye(2))(z, z.detach(), torch.ones(2))).backward()
