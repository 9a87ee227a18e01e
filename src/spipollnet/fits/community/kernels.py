"""The loops over cells. Each lane is an insect, so one pass over the design serves WIDE of them.

A matrix per insect is stored as columns × columns × WIDE. A design is CSR with sorted columns.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.kernels.columns import add_to, aligned_zeros
from spipollnet.fits.kernels.compiling import inlined, kernel
from spipollnet.fits.kernels.functions import decay
from spipollnet.fits.kernels.lanes import WIDE, load, maximum, store, zeros

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(7)
_NODES, _WEIGHTS = _NODES.astype(np.float32), (_WEIGHTS / _WEIGHTS.sum()).astype(np.float32)

Rows = tuple[Integers, Integers, Floats]


def rows_of(matrix: Floats | csr_array) -> Rows:
    sparse = csr_array(matrix)
    sparse.sort_indices()
    return sparse.indptr.astype(np.int64), sparse.indices.astype(np.int32), sparse.data.astype("f")


def lane_blocks(insects: int) -> Iterator[slice]:
    return (slice(first, min(first + WIDE, insects)) for first in range(0, insects, WIDE))


def to_lanes(values: Floats) -> Floats:
    """A copy whose last axis, the insects, is padded with zeros to WIDE."""
    lanes = aligned_zeros(int(np.prod(values.shape[:-1])), WIDE).reshape(*values.shape[:-1], WIDE)
    lanes[..., : values.shape[-1]] = values
    return lanes


def logistic_moments(mean: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """E p and E p(1 − p) when logit p is normal, by Gauss-Hermite quadrature."""
    first, second = (np.zeros(-(-mean.size // WIDE) * WIDE, np.float32) for _ in range(2))
    p, slope = (flat[: mean.size].reshape(mean.shape) for flat in (first, second))
    p[:] = mean
    np.sqrt(variance, out=slope, dtype=np.float32)
    _integrate(first, second)
    return p, slope


@kernel
def _integrate(mean: Floats, sd: Floats) -> None:
    """Overwrites its arguments with the two moments."""
    for at in range(0, len(mean), WIDE):
        centre, spread, first, second = load(mean, at), load(sd, at), zeros(), zeros()
        for k in range(len(_NODES)):
            odds_against = decay(maximum(centre + _NODES[k] * spread, -30.0))[0]
            p = 1.0 / (1.0 + odds_against)
            first += _WEIGHTS[k] * p
            second += _WEIGHTS[k] * p * (p * odds_against)
        store(mean, at, first)
        store(sd, at, second)


@kernel
def add_gram(design: Rows, weights: Floats, out: Floats) -> None:
    """The lower triangle of out += Σᵢ wᵢ zᵢ zᵢᵀ."""
    starts, columns, values = design
    width = len(out)
    for row in range(len(starts) - 1):
        weight = load(weights, row * WIDE)
        for a in range(starts[row], starts[row + 1]):
            scaled, line = values[a] * weight, columns[a] * width
            for b in range(starts[row], a + 1):
                add_to(out, (line + columns[b]) * WIDE, values[b] * scaled)


@kernel
def quadratic_forms(design: Rows, matrix: Floats, out: Floats) -> None:
    """outᵢ = zᵢᵀ M zᵢ, for a symmetric M."""
    starts, columns, values = design
    width = len(matrix)
    for row in range(len(starts) - 1):
        total = zeros()
        for a in range(starts[row], starts[row + 1]):
            line = columns[a] * width
            half = values[a] * 0.5 * load(matrix, (line + columns[a]) * WIDE)
            for b in range(starts[row], a):
                half += values[b] * load(matrix, (line + columns[b]) * WIDE)
            total += values[a] * half
        store(out, row * WIDE, 2.0 * total)


@inlined
def _sum_rows(design: Rows, rows: Integers, used: Integers, weights: Floats, out: Floats) -> Any:
    """out = Σ wᵢ zᵢ over some rows, in the columns that they use."""
    starts, columns, values = design
    for column in used:
        store(out, column * WIDE, zeros())
    for row in rows:
        weight = load(weights, row * WIDE)
        for a in range(starts[row], starts[row + 1]):
            add_to(out, columns[a] * WIDE, values[a] * weight)


@inlined
def _members(sets: Rows, number: int) -> Integers:
    return sets[1][sets[0][number] : sets[0][number + 1]]


@kernel
def remove_sites(
    design: Rows, sites: Rows, supports: Rows, weights: Floats, variances: Floats, out: Floats
) -> None:
    """The lower triangle of out −= Σₛ dₛ cₛ cₛᵀ, where cₛ = Σ wᵢ zᵢ over the sessions at s."""
    width = len(out)
    total = np.zeros((width, WIDE), np.float32)
    for site in range(len(variances)):
        used = _members(supports, site)
        _sum_rows(design, _members(sites, site), used, weights, total)
        for a in range(len(used)):
            scaled = 0.0 - load(variances, site * WIDE) * load(total, used[a] * WIDE)
            for b in range(a + 1):
                add_to(
                    out, (used[a] * width + used[b]) * WIDE, scaled * load(total, used[b] * WIDE)
                )


@kernel
def site_covariances(
    design: Rows,
    sites: Rows,
    supports: Rows,
    weights: Floats,
    matrix: Floats,
    with_session: Floats,
    with_itself: Floats,
) -> None:
    """zᵢᵀ M cₛ for each session of these sites, and cₛᵀ M cₛ for each site."""
    starts, columns, values = design
    width = len(matrix)
    total, image = np.zeros((width, WIDE), np.float32), np.zeros((width, WIDE), np.float32)
    for site in range(len(with_itself)):
        used, form = _members(supports, site), zeros()
        _sum_rows(design, _members(sites, site), used, weights, total)
        for a in used:
            entry = zeros()
            for b in used:
                entry += load(matrix, (a * width + b) * WIDE) * load(total, b * WIDE)
            store(image, a * WIDE, entry)
            form += entry * load(total, a * WIDE)
        store(with_itself, site * WIDE, form)
        for row in _members(sites, site):
            entry = zeros()
            for a in range(starts[row], starts[row + 1]):
                entry += values[a] * load(image, columns[a] * WIDE)
            store(with_session, row * WIDE, entry)
