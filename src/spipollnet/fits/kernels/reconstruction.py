"""Weighted cross-entropy over every cell of B, with its gradient, and no n₁×n₂ array.

A kernel takes the sessions as rows and the insects as columns, fills the two gradients in the same
forms, and returns the loss. It works on a tile of a few sessions × all insects. The links are
taken out of the tile, so that all of it can be treated as absences, and it ends as the slopes of
the loss. Logarithms are costly, so a few cells are multiplied together before one is taken.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.kernels.columns import aligned_zeros, filling
from spipollnet.fits.kernels.compiling import inlined, kernel
from spipollnet.fits.kernels.functions import LN2, MOST_HALVINGS, halving, log_near_one
from spipollnet.fits.kernels.lanes import (
    WIDE,
    absolute,
    if_negative,
    lane_sum,
    load,
    load_one,
    maximum,
    multiply_add,
    store,
    zeros,
)
from spipollnet.fits.kernels.products import multiply, multiply_narrow

FAR = 1e6
"""Where the distance decoder's padding lies, so that it costs nothing."""
_ROWS = 12
_FEW_DIMENSIONS = 8  # a row of so few would leave half of the lanes idle
_DISTANCE_RUN = 6 * WIDE  # six factors of at least 10⁻⁶ cannot underflow float32
_LOGIT_RUN = 64 * WIDE  # nor can 64 factors of at most 2 overflow it


class Tiles(NamedTuple):
    """B, and room to work on one tile of it."""

    starts: Integers
    """The first link of each tile, and then the number of links."""
    places: Integers
    """Each link's place in `cells`."""
    cells: Floats
    of_links: Floats
    present: Floats
    """For the last WIDE columns: −1 for an insect, and 0 for padding."""

    @classmethod
    def of(cls, links: csr_array) -> "Tiles":
        sessions, width = links.shape[0], filling(links.shape[1], WIDE)
        starts = np.append(links.indptr[:sessions:_ROWS], links.nnz)
        row = np.repeat(np.arange(sessions) % _ROWS, np.diff(links.indptr))
        return cls(
            starts.astype(np.int64),
            (row * width + links.indices).astype(np.uint32),  # unsigned, so never checked for < 0
            aligned_zeros(_ROWS, width).ravel(),
            aligned_zeros(1, filling(np.diff(starts).max(), WIDE)).ravel(),
            -(np.arange(width - WIDE, width) < links.shape[1]).astype(np.float32),
        )


@cache
def distance_loss_kernel(dimension: int, margin: float) -> Any:
    """For p = (1 − margin)·2^(−‖z₁ − z₂‖²), compiled with its dimensions unrolled.

    Differences are taken directly: expanding the square would lose the digits of near points.
    The gradients come out divided by 2·ln 2.
    """
    least = -math.log1p(-margin) / LN2

    def distance_loss(
        tiles: Tiles,
        link_weight: float,
        sessions: Floats,
        insects: Floats,
        session_gradient: Floats,
        insect_gradient: Floats,
    ) -> float:
        starts, places, cells = tiles.starts, tiles.places, tiles.cells
        width, loss = insects.shape[1], 0.0
        for top in range(0, len(sessions), _ROWS):
            rows = sessions[top : top + _ROWS]
            for i in range(len(rows)):
                for j in range(0, width, WIDE):
                    halvings = zeros() + least
                    for d in range(dimension):
                        gap = load_one(rows, i * dimension + d) - load(insects, d * width + j)
                        halvings += gap * gap
                    store(cells, i * width + j, halvings)
            links = places[starts[top // _ROWS] : starts[top // _ROWS + 1]]
            for link in range(len(links)):
                loss += link_weight * LN2 * cells[links[link]]
                cells[links[link]] = MOST_HALVINGS
            loss += _absence_loss(cells, len(rows) * width)
            for link in range(len(links)):
                cells[links[link]] = -link_weight
            for i in range(len(rows)):
                for d in range(dimension):
                    position, pull = load_one(rows, i * dimension + d), zeros()
                    for j in range(0, width, WIDE):
                        at, slope = d * width + j, load(cells, i * width + j)
                        gap = position - load(insects, at)
                        total = multiply_add(slope, gap, load(insect_gradient, at))
                        store(insect_gradient, at, total)
                        pull = multiply_add(slope, gap, pull)
                    session_gradient[top + i, d] = -lane_sum(pull)
        return loss

    distance_loss.__qualname__ = f"distance_loss_{dimension}"
    return kernel(distance_loss)


@inlined
def _absence_loss(cells: Floats, count: int) -> float:
    """−Σ log(1 − 2⁻ˣ) over the first cells, which are replaced by 2⁻ˣ/(1 − 2⁻ˣ)."""
    total = zeros()
    for first in range(0, count, _DISTANCE_RUN):
        absences, change = zeros() + 1.0, zeros()
        for at in range(first, min(first + _DISTANCE_RUN, count), WIDE):
            presence, absence = halving(load(cells, at))
            change -= presence * absences
            absences *= absence
            store(cells, at, presence / absence)
        total -= log_near_one(absences, change)
    return lane_sum(total)


@inlined
def _softplus(cells: Floats, count: int) -> float:
    """Σ log(1 + 2ˣ) over the first cells, which are replaced by 2ˣ/(1 + 2ˣ)."""
    total = zeros()
    for first in range(0, count, _LOGIT_RUN):
        factors, change, excess = zeros() + 1.0, zeros(), zeros()
        for at in range(first, min(first + _LOGIT_RUN, count), WIDE):
            x = load(cells, at)
            small = halving(absolute(x))[0]
            factor = 1.0 + small
            change += small * factors
            factors *= factor
            excess += maximum(x, 0.0)
            store(cells, at, if_negative(x, small, 1.0) / factor)
        total += log_near_one(factors, change) + LN2 * excess
    return lane_sum(total)


@inlined
def _dot_rows(slopes: Floats, insects: Floats, out: Floats) -> None:
    """out = ln 2 · slopes · insectsᵀ."""
    width = insects.shape[1]
    for i in range(len(slopes)):
        for d in range(len(insects)):
            total = zeros()
            for j in range(0, width, WIDE):
                total += load(slopes, i * width + j) * load(insects, d * width + j)
            out[i, d] = LN2 * lane_sum(total)


@kernel
def logit_loss(
    tiles: Tiles,
    link_weight: float,
    whole_tile: Floats,
    sessions: Floats,
    insects: Floats,
    insect_rows: Floats,
    session_gradient: Floats,
    insect_gradient: Floats,
) -> float:
    """For p = sigmoid(z₁ᵀz₂). `insects` is divided by ln 2, so that the odds are powers of 2.

    `insect_rows` is not, and is padded to a multiple of HALF. `whole_tile` is `tiles.cells`.
    """
    starts, places, cells, of_links, present = tiles
    width, loss = insects.shape[1], 0.0
    for top in range(0, len(sessions), _ROWS):
        rows = sessions[top : top + _ROWS]
        tile = whole_tile[: len(rows)]
        multiply(rows, False, insects, tile, False)
        for at in range(width - WIDE, tile.size, width):
            store(cells, at, if_negative(load(present, 0), load(cells, at), -MOST_HALVINGS))
        links = places[starts[top // _ROWS] : starts[top // _ROWS + 1]]
        for link in range(len(links)):  # a link costs what an absence would at the opposite odds
            of_links[link] = -cells[links[link]]
            cells[links[link]] = -MOST_HALVINGS
        for spare in range(len(links), min(len(links) + WIDE, len(of_links))):
            of_links[spare] = -MOST_HALVINGS
        loss += _softplus(cells, tile.size) + link_weight * _softplus(of_links, len(links))
        for link in range(len(links)):
            cells[links[link]] = -link_weight * of_links[link]
        multiply(rows, True, tile, insect_gradient, True)
        if len(insects) > _FEW_DIMENSIONS:
            multiply_narrow(tile, insect_rows, session_gradient[top : top + _ROWS])
        else:
            _dot_rows(tile, insects, session_gradient[top : top + _ROWS])
    return loss
