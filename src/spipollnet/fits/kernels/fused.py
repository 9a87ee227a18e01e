"""The operations of `dense` on compiled kernels, behind torch autograd functions."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.kernels.backend import (
    DISTANCE_MARGIN,
    Dependence,
    Likelihood,
    LinkLoss,
    Product,
)
from spipollnet.fits.kernels.columns import TILE, aligned_zeros, as_columns
from spipollnet.fits.kernels.fourier import cosine_covariance
from spipollnet.fits.kernels.lanes import NARROW, WIDE
from spipollnet.fits.kernels.reconstruction import distance_loss_kernel, logit_loss
from spipollnet.fits.kernels.sparse import product, round_trip, transposed_product

_ArrayMap = Callable[[Floats], Floats]


class _Linear(torch.autograd.Function):
    """A constant linear map, given with its transpose."""

    @staticmethod
    def forward(ctx: Any, apply: _ArrayMap, transposed: _ArrayMap, x: Tensor) -> Tensor:
        ctx.transposed = transposed
        return torch.from_numpy(apply(x.detach().numpy()))

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[None, None, Tensor]:
        return None, None, torch.from_numpy(ctx.transposed(upstream[0].numpy()))


class _Gated(torch.autograd.Function):
    """A symmetric linear map that depends on the signs of its input."""

    @staticmethod
    def forward(ctx: Any, apply: Callable[[Floats, Floats], Floats], x: Tensor) -> Tensor:
        gate = x.detach().numpy()
        ctx.gated = partial(apply, gate)
        return torch.from_numpy(ctx.gated(gate))

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[None, Tensor]:
        return None, torch.from_numpy(ctx.gated(upstream[0].numpy()))


class _Scalar(torch.autograd.Function):
    """A scalar function that gives its gradients along with its value."""

    @staticmethod
    def forward(ctx: Any, evaluate: Callable[..., Any], *inputs: Tensor) -> Tensor:
        value, *ctx.gradients = evaluate(*(x.detach().numpy() for x in inputs))
        return torch.tensor(value, dtype=torch.float32)

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[Tensor | None, ...]:
        return None, *(upstream[0] * torch.from_numpy(gradient) for gradient in ctx.gradients)


def _expect_shape(matrix: Floats, rows: int, columns: int) -> None:
    if matrix.shape != (rows, columns):
        raise ValueError(f"expected a {rows} × {columns} matrix, got {matrix.shape}")


def _padded(dense: Floats, lanes: int) -> Floats:
    """With as many columns of zeros as fill the last lanes."""
    if dense.shape[1] % lanes == 0:
        return np.ascontiguousarray(dense)
    padded = aligned_zeros(len(dense), -(-dense.shape[1] // lanes) * lanes)
    padded[:, : dense.shape[1]] = dense
    return padded


def _structure(matrix: csr_array) -> tuple[Integers, Integers]:
    # Unsigned indices spare the kernels a check for negative ones.
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)


class FusedBackend:
    """The kernels check no bounds, so every shape is checked here."""

    device = torch.device("cpu")
    dtype = torch.float32

    def product(self, matrix: csr_array) -> Product:
        csr = (*_structure(matrix), matrix.data.astype(np.float32))

        def multiply(run: Any, rows: int, inner: int, dense: Floats) -> Floats:
            width = dense.shape[1]
            _expect_shape(dense, inner, width)
            padded = _padded(dense, NARROW)
            out = aligned_zeros(rows, padded.shape[1])
            run(*csr, padded, out)
            return out[:, :width]

        direct = partial(multiply, product, *matrix.shape)
        transposed = partial(multiply, transposed_product, *matrix.shape[::-1])
        return partial(_Linear.apply, direct, transposed)

    def round_trip(self, matrix: csr_array) -> Product:
        csr = (*_structure(matrix), matrix.data.astype(np.float32))

        def apply(gate: Floats, dense: Floats) -> Floats:
            _expect_shape(dense, matrix.shape[1], gate.shape[1])
            padded = _padded(dense, WIDE)
            out = aligned_zeros(*padded.shape)
            round_trip(*csr, _padded(gate, WIDE), padded, out)
            return out[:, : dense.shape[1]]

        return partial(_Gated.apply, apply)

    def link_loss(self, links: csr_array, likelihood: Likelihood, link_weight: float) -> LinkLoss:
        n1, n2 = links.shape
        weights = as_columns(np.ones((n2, 1)))
        fixed = (*_structure(links), float(link_weight), weights, aligned_zeros(TILE, weights.size))

        def evaluate(z1: Floats, z2: Floats) -> tuple[float, Floats, Floats]:
            dimension = z1.shape[1]
            _expect_shape(z1, n1, dimension)
            _expect_shape(z2, n2, dimension)
            run = logit_loss
            if likelihood == "distance":
                run = distance_loss_kernel(dimension, DISTANCE_MARGIN)
            insects = as_columns(z2)
            gradients = np.empty(z1.shape, np.float32), aligned_zeros(*insects.shape)
            loss = run(*fixed, np.ascontiguousarray(z1), insects, *gradients)
            return loss, gradients[0], gradients[1][:, :n2].T

        return partial(_Scalar.apply, evaluate)

    def dependence(self, features: Floats) -> Dependence:
        features = np.ascontiguousarray(features, np.float32)

        def evaluate(omega: Floats, b: Floats, z: Floats) -> tuple[float, Floats]:
            _expect_shape(z, len(features), omega.shape[1])
            # The phase is one more frequency, that of a constant coordinate.
            points = np.ones((len(z), z.shape[1] + 1), np.float32)
            points[:, :-1] = z
            turns = np.ascontiguousarray(np.vstack([omega.T, b]) / math.tau)
            work = aligned_zeros(2 * TILE, len(b)).reshape(2, TILE, len(b))
            gradient = np.empty_like(points)
            covariance = cosine_covariance(points, features, turns, work, gradient)
            scale = 2 / len(b) / len(z) ** 2
            value = scale * float(np.square(covariance, dtype=np.float64).sum())
            return value, (4 * math.pi * scale * gradient)[:, :-1]

        return lambda z, omega, b: _Scalar.apply(partial(evaluate, omega.numpy(), b.numpy()), z)
