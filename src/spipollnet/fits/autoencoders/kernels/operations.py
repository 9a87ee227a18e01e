"""The kernels as functions of contiguous float32 arrays.

Each gives its result and then either its gradients or a function that takes the gradient for the
result to that for the input. The kernels check no bounds, so every shape is checked here.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from spipollnet.arrays import Floats
from spipollnet.fits.autoencoders.kernels import fourier, sparse
from spipollnet.fits.autoencoders.kernels.gaussian import draw_normal, normal_gradient
from spipollnet.fits.autoencoders.kernels.likelihoods import Likelihood
from spipollnet.fits.autoencoders.kernels.reconstruction import (
    AXES,
    FAR,
    Tiles,
    distance_loss,
    logit_loss,
)
from spipollnet.fits.vectors.columns import (
    aligned_zeros,
    as_columns,
    filling,
    padded,
)
from spipollnet.fits.vectors.functions import LN2
from spipollnet.fits.vectors.lanes import HALF, PANEL, WIDE

Map = Callable[[Floats], tuple[Floats, Callable[[Floats], Floats]]]
LinkLoss = Callable[[Floats, Floats], tuple[float, Floats, Floats]]
Dependence = Callable[[Floats, Floats, Floats], tuple[float, Floats]]

_TILE_ROWS = {"distance": 12, "logit": 48}
"""The fastest, as measured. The distance kernel is safe only on a multiple of four."""


def product(matrix: csr_array) -> Map:
    """x ↦ Mx."""
    rows, (height, inner) = sparse.Rows.of(matrix), matrix.shape

    def evaluate(x: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
        width = x.shape[1]
        _expect_shape(x, inner, width)
        out = np.empty((height, width), np.float32)
        sparse.product(rows, padded(x, HALF), out)

        def pull_back(upstream: Floats) -> Floats:
            _expect_shape(upstream, height, width)
            gradient = aligned_zeros(inner, filling(width, HALF))
            sparse.transposed_product(rows, upstream, gradient)
            return gradient[:, :width]

        return out, pull_back

    return evaluate


def round_trip(matrix: csr_array) -> Map:
    """x ↦ Mᵀ ReLU(Mx)."""
    rows, (height, inner) = sparse.Rows.of(matrix), matrix.shape

    def evaluate(x: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
        width = x.shape[1]
        active = {first: np.empty(height, np.uint32) for first in range(0, width, PANEL)}

        def gated(dense: Floats, forward: bool = False) -> Floats:
            _expect_shape(dense, inner, width)
            parts = []
            for first, bits in active.items():
                parts.append(out := aligned_zeros(inner, PANEL))
                some = padded(dense[:, first : first + PANEL], PANEL)
                sparse.round_trip(rows, forward, bits, some, out)
            return np.concatenate(parts, axis=1)[:, :width]

        return gated(x, forward=True), gated

    return evaluate


class Normal:
    """Diagonal normal laws, from [μ, log σ], and the draw μ + σ·noise from each."""

    def __init__(self, moments: Floats, noise: Floats) -> None:
        rows, width = noise.shape
        _expect_shape(moments, rows, 2 * width)
        self._noise, (self.mean, self.sd, self.draw) = noise, np.empty((3, rows, width), np.float32)
        self.divergence: float = draw_normal(moments, noise, self.mean, self.sd, self.draw)
        """From N(0, I)."""

    def pull_back(self, of_mean: Floats, of_draw: Floats, of_divergence: float) -> Floats:
        rows, width = self.mean.shape
        _expect_shape(of_mean, rows, width)
        _expect_shape(of_draw, rows, width)
        gradient = np.empty((rows, 2 * width), np.float32)
        upstream = of_mean, of_draw, float(of_divergence)
        normal_gradient(self._noise, self.mean, self.sd, *upstream, gradient)
        return gradient


def link_loss(links: csr_array, likelihood: Likelihood, link_weight: float) -> LinkLoss:
    """(Z₁, Z₂) ↦ the cross-entropy summed over all cells, each link counted with its weight."""
    (n1, n2), weight = links.shape, float(link_weight)
    tiles = Tiles.of(links, _TILE_ROWS[likelihood])

    def evaluate(z1: Floats, z2: Floats) -> tuple[float, Floats, Floats]:
        dimension = z1.shape[1]
        _expect_shape(z1, n1, dimension)
        _expect_shape(z2, n2, dimension)
        of_z2 = aligned_zeros(dimension, filling(n2, WIDE))
        if likelihood == "distance":  # the kernels work in base 2
            unit = math.sqrt(2 * LN2)
            sessions = _with_rows(_with_axes(z1 * (1 / unit)), len(tiles.tile), -FAR)
            columns = as_columns(_with_axes(z2 * (1 / unit)), FAR)
            of_z1 = np.empty((len(sessions), dimension), np.float32)
            loss = distance_loss(tiles, weight, sessions, columns, of_z1, of_z2)
            of_z1 *= unit
            of_z2 *= unit
        else:
            of_z1, in_base_two = np.empty_like(z1), as_columns(z2 / LN2)
            loss = logit_loss(tiles, weight, z1, as_columns(z2), in_base_two, of_z1, of_z2)
        return loss, of_z1[:n1], of_z2[:, :n2].T

    return evaluate


def dependence(features: Floats, weight: float = 1.0) -> Dependence:
    """(Z, ω, b) ↦ weight·‖ψ(Z)ᵀF / n‖², with the gradient for Z."""
    (n, count), fixed = features.shape, _with_rows(features, 4, 0)

    def evaluate(z: Floats, omega: Floats, b: Floats) -> tuple[float, Floats]:
        _expect_shape(z, n, omega.shape[1])
        frequencies, phases = as_columns(omega / math.tau), as_columns(b[:, None] / math.tau)
        _expect_shape(phases, 1, width := frequencies.shape[1])
        weights = aligned_zeros(count, width)
        covariance, gradient = np.zeros((count, width)), np.empty_like(z)
        fourier.cosine_covariance(z, fixed, frequencies, phases, weights, covariance)
        covariance[:, len(b) :], scale = 0, weight * 2 / len(b) / n**2
        weights[:], work = 4 * math.pi * scale * covariance, aligned_zeros(fourier.ROWS, width)
        fourier.cosine_gradient(z, fixed, frequencies, phases + 0.25, weights, work, gradient)
        return scale * float(np.vdot(covariance, covariance)), gradient

    return evaluate


def _with_axes(points: Floats) -> Floats:
    return padded(points, AXES) if points.shape[1] % AXES else points


def _with_rows(points: Floats, multiple: int, padding: float) -> Floats:
    """A copy, with rows added up to a multiple."""
    rows = np.empty((filling(len(points), multiple), points.shape[1]), np.float32)
    rows[: len(points)], rows[len(points) :] = points, padding
    return rows


def _expect_shape(matrix: Floats, rows: int, columns: int) -> None:
    if matrix.shape != (rows, columns):
        raise ValueError(f"expected a {rows} × {columns} matrix, got {matrix.shape}")
